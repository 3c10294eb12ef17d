vantage_test(ordering vantage::ordering)
