find_package(fmt REQUIRED)
vantage_module(ordering PUBLIC vantage::matching PRIVATE fmt::fmt)
