vantage_module(batch PUBLIC vantage::charts vantage::config PRIVATE vantage::images vantage::io vantage::pipeline fmt::fmt)
target_compile_definitions(vantage_batch PRIVATE VANTAGE_VERSION="${PROJECT_VERSION}")
