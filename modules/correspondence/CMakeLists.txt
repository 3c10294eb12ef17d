find_package(Eigen3 3.4 REQUIRED NO_MODULE)
vantage_module(correspondence PUBLIC vantage::core Eigen3::Eigen)
