cmake_minimum_required(VERSION 3.25)
project(order_photos LANGUAGES CXX)

find_package(vantage 1.0 REQUIRED)
add_executable(order_photos order_photos.cpp)
target_link_libraries(order_photos PRIVATE vantage::pipeline)
