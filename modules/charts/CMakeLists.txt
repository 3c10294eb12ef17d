vantage_module(charts PRIVATE vantage::io fmt::fmt)
