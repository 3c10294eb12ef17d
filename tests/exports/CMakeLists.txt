vantage_test(exports planted_result vantage::exports vantage::images PkgConfig::codecs)
