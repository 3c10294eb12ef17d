vantage_test(io vantage::io)
