vantage_find_opencv(core imgproc)
vantage_module(faults PUBLIC vantage::model PRIVATE OpenCV::imgproc)
