vantage_test(sphere vantage::sphere)
