find_package(fmt REQUIRED)
vantage_module(coil PUBLIC vantage::charts vantage::config PRIVATE vantage::pipeline OpenCV::imgproc fmt::fmt)
