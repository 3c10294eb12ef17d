vantage_test(faults vantage::pipeline vantage::render OpenCV::imgproc)
