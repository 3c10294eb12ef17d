find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)

# CLI11 is slow to compile, so it has a target of its own that no change to a command touches.
add_library(vantage_cli STATIC cli/command.cpp cli/parser.cpp)
target_include_directories(vantage_cli PUBLIC .)
target_compile_definitions(vantage_cli PRIVATE VANTAGE_VERSION="${PROJECT_VERSION}")
target_compile_options(vantage_cli PRIVATE -O1)
target_link_libraries(vantage_cli PRIVATE CLI11::CLI11 vantage::io)
vantage_warnings(vantage_cli)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(vantage ${sources})
set_target_properties(vantage PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_compile_options(vantage PRIVATE -O1)
target_link_libraries(vantage PRIVATE
  fmt::fmt
  vantage::charts
  vantage::config
  vantage::io
  vantage_cli
)
vantage_warnings(vantage)

# The program finds its shipped configs beside itself.
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/config ${PROJECT_BINARY_DIR}/config SYMBOLIC)
