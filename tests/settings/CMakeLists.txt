vantage_test(settings vantage::settings)
