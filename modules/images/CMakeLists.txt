vantage_module(images PUBLIC OpenCV::core PRIVATE vantage::core vantage::io OpenCV::imgproc PkgConfig::codecs fmt::fmt)
