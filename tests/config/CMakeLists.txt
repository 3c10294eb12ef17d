vantage_test(config vantage::config vantage::io)
target_compile_definitions(config_test PRIVATE CONFIG_FOLDER="${PROJECT_SOURCE_DIR}/config")
