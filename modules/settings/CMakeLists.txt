find_package(fmt REQUIRED)
find_package(yaml-cpp REQUIRED)
vantage_module(settings PUBLIC vantage::core PRIVATE vantage::io fmt::fmt yaml-cpp)
