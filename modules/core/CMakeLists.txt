find_package(spdlog REQUIRED)
find_package(TBB REQUIRED)
vantage_module(core PRIVATE spdlog::spdlog TBB::tbb)
