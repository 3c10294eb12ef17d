# Warnings for the project's own source.
function(vantage_warnings target)
  target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Wshadow -Wno-psabi)
  # GCC 12 wrongly reports an overlap in "text" + std::string.
  target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-restrict>)
  # Clang objects to GCC 12's own std::stable_sort.
  target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:Clang>:-Wno-deprecated-declarations>)
  set_target_properties(${target} PROPERTIES COMPILE_WARNING_AS_ERROR ${VANTAGE_WARNINGS_AS_ERRORS})
endfunction()

# The library vantage::<name>, from the calling folder's include/ and src/. Each folder of sources is one
# translation unit.
function(vantage_module name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "PUBLIC;PRIVATE")
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*.cpp)
  add_library(vantage_${name} STATIC ${sources})
  set_target_properties(vantage_${name} PROPERTIES UNITY_BUILD_MODE GROUP)
  foreach(source IN LISTS sources)
    cmake_path(GET source PARENT_PATH folder)
    cmake_path(GET folder FILENAME group)
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
  endforeach()
  add_library(vantage::${name} ALIAS vantage_${name})
  set_target_properties(vantage_${name} PROPERTIES EXPORT_NAME ${name})
  target_compile_features(vantage_${name} PUBLIC cxx_std_20)
  # Eigen's objects pass between Debian's OpenGV, these libraries and their callers, so all must align and free them
  # alike, also with AVX or a sanitizer.
  target_compile_definitions(vantage_${name} PUBLIC EIGEN_MAX_ALIGN_BYTES=16 EIGEN_MALLOC_ALREADY_ALIGNED=1)
  target_include_directories(vantage_${name} PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
  target_link_libraries(vantage_${name} PUBLIC ${arg_PUBLIC} PRIVATE ${arg_PRIVATE})
  vantage_warnings(vantage_${name})
  install(TARGETS vantage_${name} EXPORT vantage INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
  install(DIRECTORY include/ TYPE INCLUDE)
endfunction()

# The GoogleTest program <name>_test, from the calling folder's sources.
function(vantage_test name)
  file(GLOB sources CONFIGURE_DEPENDS *.cpp)
  add_executable(${name}_test ${sources})
  target_link_libraries(${name}_test PRIVATE ${ARGN} GTest::gmock GTest::gtest_main)
  target_include_directories(${name}_test PRIVATE ${PROJECT_SOURCE_DIR}/tests/support)
  # Test bodies are not worth optimising; the libraries under test are.
  target_compile_options(${name}_test PRIVATE -O0)
  gtest_discover_tests(${name}_test TEST_PREFIX ${name}. DISCOVERY_MODE PRE_TEST)
endfunction()
