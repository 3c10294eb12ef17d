vantage_module(download PUBLIC vantage::datasets PRIVATE vantage::io CURL::libcurl fmt::fmt LibArchive::LibArchive)
