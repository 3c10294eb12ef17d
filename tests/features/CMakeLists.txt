vantage_test(features vantage::features)
target_include_directories(features_test PRIVATE ${PROJECT_SOURCE_DIR}/modules/features/src)
