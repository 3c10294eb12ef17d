vantage_module(visibility PUBLIC vantage::core Eigen3::Eigen)
