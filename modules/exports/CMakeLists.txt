vantage_module(exports PUBLIC vantage::result PRIVATE vantage::images OpenCV::imgproc PkgConfig::animation fmt::fmt)
