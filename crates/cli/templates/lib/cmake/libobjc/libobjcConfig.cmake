# The package and target names that projects written for libobjc2 look for.
include("${CMAKE_CURRENT_LIST_DIR}/../objarc/objarcConfig.cmake")
if(NOT TARGET objc)
  add_library(objc INTERFACE IMPORTED)
  set_target_properties(objc PROPERTIES INTERFACE_LINK_LIBRARIES objarc::objc)
endif()
