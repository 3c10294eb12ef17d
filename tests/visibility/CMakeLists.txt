vantage_test(visibility vantage::visibility)
