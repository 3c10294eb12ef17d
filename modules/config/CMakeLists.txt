vantage_module(config
  PUBLIC
    vantage::settings
)
