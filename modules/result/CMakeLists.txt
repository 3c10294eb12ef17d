vantage_module(result PUBLIC vantage::io OpenCV::core PRIVATE vantage::matrix_files fmt::fmt)
