vantage_test(matching vantage::matching)
