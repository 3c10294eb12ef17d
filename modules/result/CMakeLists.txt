vantage_module(result PUBLIC vantage::io OpenCV::core PRIVATE vantage::visibility fmt::fmt)
