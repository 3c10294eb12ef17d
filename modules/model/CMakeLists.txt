vantage_module(model PUBLIC vantage::features vantage::ordering vantage::visibility PRIVATE vantage::io)
