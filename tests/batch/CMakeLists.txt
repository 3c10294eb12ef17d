vantage_test(batch vantage::batch vantage::io)
