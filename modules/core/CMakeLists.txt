vantage_module(core PRIVATE spdlog::spdlog TBB::tbb)
