vantage_test(correspondence vantage::correspondence)
