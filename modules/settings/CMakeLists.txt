vantage_module(settings PUBLIC vantage::core PRIVATE vantage::io fmt::fmt yaml-cpp)
