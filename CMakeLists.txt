cmake_minimum_required(VERSION 3.25)
project(vantage VERSION 1.0.0 DESCRIPTION "Viewpoints from unordered photographs" LANGUAGES CXX)

option(VANTAGE_TESTS "Build the tests and benchmarks" OFF)
option(VANTAGE_PYTHON "Build the Python module" OFF)
option(VANTAGE_FUZZ "Instrument for libFuzzer; needs clang" OFF)
option(VANTAGE_WARNINGS_AS_ERRORS "Fail on compiler warnings in the source" OFF)
# One translation unit per source folder parses Eigen and OpenCV once, which cuts the build time severalfold.
option(CMAKE_UNITY_BUILD "Compile each source folder as one translation unit" ON)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
# A static library need not wait for those that it links.
set(CMAKE_OPTIMIZE_DEPENDENCIES ON)

# We free vectors that OpenGV allocates, so Eigen must align them as in Debian's build, also with AVX or a sanitizer.
add_compile_definitions(EIGEN_MAX_ALIGN_BYTES=16 EIGEN_MALLOC_ALREADY_ALIGNED=1)

if(CMAKE_BUILD_TYPE STREQUAL Checked)
  add_compile_options(-O1 -g1 -D_GLIBCXX_ASSERTIONS -fsanitize=address,undefined -fno-sanitize-recover=all)
  add_link_options(-fsanitize=address,undefined)
endif()
if(VANTAGE_PYTHON)
  # The module is a shared library. Nothing overrides our functions, so they may still be inlined.
  set(CMAKE_POSITION_INDEPENDENT_CODE ON)
  add_compile_options(-fno-semantic-interposition)
endif()
if(VANTAGE_FUZZ)
  add_compile_options(-fsanitize=fuzzer-no-link)
endif()

include(GNUInstallDirs)
include(scripts/cmake/dependencies.cmake)
include(scripts/cmake/modules.cmake)

file(GLOB module_lists CONFIGURE_DEPENDS modules/*/CMakeLists.txt)
foreach(module_list IN LISTS module_lists)
  cmake_path(GET module_list PARENT_PATH module_folder)
  add_subdirectory(${module_folder})
endforeach()
add_subdirectory(app)
if(VANTAGE_PYTHON)
  add_subdirectory(app/python)
endif()
include(scripts/cmake/packaging.cmake)

if(VANTAGE_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
