vantage_module(matrices PUBLIC vantage::charts vantage::matrix_files PRIVATE vantage::result fmt::fmt)
