find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module)
find_package(pybind11 2.10 CONFIG REQUIRED)

# The package is complete in the build folder too, so PYTHONPATH=build/python finds it.
set(package ${PROJECT_BINARY_DIR}/python/vantage)
set(package_files vantage/__init__.py vantage/_core.pyi vantage/py.typed)
foreach(file IN LISTS package_files)
  configure_file(${file} ${PROJECT_BINARY_DIR}/python/${file} COPYONLY)
endforeach()

pybind11_add_module(vantage_python NO_EXTRAS arguments.cpp arrays.cpp gestures.cpp matrices.cpp module.cpp
                    photographs.cpp)
set_target_properties(vantage_python PROPERTIES OUTPUT_NAME _core LIBRARY_OUTPUT_DIRECTORY ${package})
target_compile_definitions(vantage_python PRIVATE VANTAGE_VERSION="${PROJECT_VERSION}")
target_compile_options(vantage_python PRIVATE -O1)
target_link_libraries(vantage_python PRIVATE OpenCV::imgproc fmt::fmt vantage::gestures vantage::pipeline)
target_link_options(vantage_python PRIVATE LINKER:--exclude-libs,ALL)
vantage_warnings(vantage_python)

install(TARGETS vantage_python DESTINATION vantage COMPONENT python EXCLUDE_FROM_ALL)
install(FILES ${package_files} DESTINATION vantage COMPONENT python EXCLUDE_FROM_ALL)
