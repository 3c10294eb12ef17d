find_package(fmt REQUIRED)
vantage_module(gestures PUBLIC vantage::correspondence vantage::hands PRIVATE fmt::fmt vantage::charts vantage::io)
