vantage_module(config
  PRIVATE
    vantage::datasets
  PUBLIC
    vantage::gestures
    vantage::settings
)
