vantage_test(gestures vantage::gestures vantage::io)
target_compile_definitions(gestures_test PRIVATE SAVED_MODELS="${CMAKE_CURRENT_SOURCE_DIR}/models")
