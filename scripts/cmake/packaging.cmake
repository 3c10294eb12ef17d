include(CMakePackageConfigHelpers)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/vantage)
write_basic_package_version_file(vantage-config-version.cmake COMPATIBILITY SameMinorVersion)
install(EXPORT vantage NAMESPACE vantage:: FILE vantage-targets.cmake DESTINATION ${package_folder})
install(FILES ${PROJECT_BINARY_DIR}/vantage-config-version.cmake scripts/cmake/vantage-config.cmake
              scripts/cmake/dependencies.cmake scripts/cmake/opencv.cmake DESTINATION ${package_folder})
install(FILES scripts/slurm/batch.sbatch DESTINATION share/vantage)
install(DIRECTORY docs/ TYPE DOC)
install(FILES LICENSE TYPE DOC RENAME copyright)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The Vantage authors")
set(CPACK_PACKAGE_DESCRIPTION "Orders photographs of one object by viewpoint, and names the fingers and gestures of hands.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# These are opened on first use, so the program's own links do not show them.
string(REGEX MATCH "^[0-9]+" avformat_major "${on_demand_libavformat_VERSION}")
string(REGEX MATCH "^[0-9]+" swscale_major "${on_demand_libswscale_VERSION}")
set(CPACK_DEBIAN_PACKAGE_DEPENDS "libavformat${avformat_major}, libswscale${swscale_major}, libheif1")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS ca-certificates)
# Only a program that links the libraries needs their headers.
file(STRINGS scripts/packages/build.txt development_packages REGEX "-dev$")
list(JOIN development_packages ", " CPACK_DEBIAN_PACKAGE_SUGGESTS)
include(CPack)
