vantage_test(matrix_files vantage::matrix_files)
