find_package(fmt REQUIRED)
vantage_module(charts PRIVATE vantage::io fmt::fmt)
