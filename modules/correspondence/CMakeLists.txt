vantage_module(correspondence PUBLIC vantage::core Eigen3::Eigen)
