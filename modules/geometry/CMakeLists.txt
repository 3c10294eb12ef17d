find_package(fmt REQUIRED)
vantage_module(geometry PUBLIC vantage::ordering PRIVATE fmt::fmt)
