vantage_find_opencv(core imgproc features2d)
vantage_module(features PUBLIC vantage::images vantage::matching PRIVATE OpenCV::imgproc OpenCV::features2d)
