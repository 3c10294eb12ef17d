vantage_module(results PUBLIC vantage::detection vantage::errors vantage::io PRIVATE fmt::fmt)
