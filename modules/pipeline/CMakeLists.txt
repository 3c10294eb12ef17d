find_package(fmt REQUIRED)
vantage_module(pipeline
  PUBLIC vantage::config vantage::io vantage::model vantage::result
  PRIVATE vantage::faults vantage::geometry vantage::report vantage::sphere vantage::verdict OpenCV::imgproc fmt::fmt
)
