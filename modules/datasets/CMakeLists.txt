vantage_module(datasets PRIVATE vantage::io vantage::settings fmt::fmt)
