# The targets OpenCV::<component>. Debian ships OpenCV's own CMake package only with all of OpenCV, which is ten times
# the download, and every linked component lengthens the program's start.
function(vantage_find_opencv)
  find_path(OPENCV_INCLUDE_DIR opencv2/core.hpp PATH_SUFFIXES opencv4 REQUIRED)
  foreach(component IN LISTS ARGN)
    if(NOT TARGET OpenCV::${component})
      find_library(OPENCV_${component}_LIBRARY opencv_${component} REQUIRED)
      add_library(OpenCV::${component} SHARED IMPORTED GLOBAL)
      set_target_properties(OpenCV::${component} PROPERTIES IMPORTED_LOCATION ${OPENCV_${component}_LIBRARY}
                                                            INTERFACE_INCLUDE_DIRECTORIES ${OPENCV_INCLUDE_DIR})
    endif()
  endforeach()
endfunction()
