find_package(GTest REQUIRED)
include(GoogleTest)

file(GLOB test_lists CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(test_list IN LISTS test_lists)
  cmake_path(GET test_list PARENT_PATH test_folder)
  add_subdirectory(${test_folder})
endforeach()
