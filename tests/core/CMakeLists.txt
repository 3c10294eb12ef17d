vantage_test(core vantage::core)
