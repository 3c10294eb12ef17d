find_package(fmt REQUIRED)
vantage_module(sphere PUBLIC vantage::ordering PRIVATE fmt::fmt)
