vantage_module(batch PUBLIC vantage::charts vantage::images PRIVATE vantage::io fmt::fmt)
