find_package(TBB REQUIRED)
vantage_module(core PRIVATE TBB::tbb)
