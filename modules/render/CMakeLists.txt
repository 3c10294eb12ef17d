vantage_module(render PUBLIC OpenCV::core vantage::io PRIVATE vantage::core vantage::images OpenCV::imgproc)
