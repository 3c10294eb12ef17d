find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(ZLIB REQUIRED)
vantage_module(io PUBLIC vantage::core nlohmann_json::nlohmann_json PRIVATE csv fmt::fmt ZLIB::ZLIB)
