vantage_module(matrix_files PUBLIC vantage::io vantage::visibility PRIVATE fmt::fmt)
