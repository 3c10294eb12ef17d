vantage_module(errors PUBLIC vantage::viewpoints)
