vantage_test(hands vantage::hands)
