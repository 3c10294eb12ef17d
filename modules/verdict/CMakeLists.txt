find_package(fmt REQUIRED)
vantage_module(verdict PUBLIC vantage::geometry vantage::result vantage::sphere PRIVATE fmt::fmt)
