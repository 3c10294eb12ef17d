vantage_find_opencv(core imgproc)
vantage_test(render vantage::render vantage::images OpenCV::imgproc)
