vantage_test(charts vantage::charts)
