vantage_test(render vantage::render vantage::images OpenCV::imgproc)
