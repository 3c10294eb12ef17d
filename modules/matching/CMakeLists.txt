find_package(Eigen3 REQUIRED NO_MODULE)
vantage_module(matching PUBLIC vantage::core Eigen3::Eigen)
