# objarc::objc is the runtime, with the flags that clang needs. objarc::Foundation adds the built-in Foundation.
if(TARGET objarc::objc)
  return()
endif()

get_filename_component(_objarc_prefix "${CMAKE_CURRENT_LIST_DIR}/../../.." ABSOLUTE)

add_library(objarc::objc SHARED IMPORTED)
set_target_properties(objarc::objc PROPERTIES
  IMPORTED_LOCATION "${_objarc_prefix}/lib/libobjc.so.4.6"
  IMPORTED_SONAME libobjc.so.4.6
  INTERFACE_INCLUDE_DIRECTORIES "${_objarc_prefix}/include"
  INTERFACE_COMPILE_OPTIONS
    "$<$<COMPILE_LANGUAGE:OBJC,OBJCXX>:-fobjc-runtime=gnustep-2.2;-fblocks;-fobjc-exceptions;-fexceptions>")

add_library(objarc::Foundation SHARED IMPORTED)
set_target_properties(objarc::Foundation PROPERTIES
  IMPORTED_LOCATION "${_objarc_prefix}/lib/libobjarc-foundation.so"
  IMPORTED_SONAME libobjarc-foundation.so
  INTERFACE_INCLUDE_DIRECTORIES "${_objarc_prefix}/include/objarc-foundation"
  INTERFACE_LINK_LIBRARIES objarc::objc)

# Some versions of CMake do not know how to give an Objective-C program an rpath on Linux.
foreach(_objarc_linked IN ITEMS EXECUTABLE_RUNTIME_OBJC EXECUTABLE_RUNTIME_OBJCXX SHARED_LIBRARY_RUNTIME_OBJC
                                SHARED_LIBRARY_RUNTIME_OBJCXX)
  if(NOT CMAKE_${_objarc_linked}_FLAG)
    set(CMAKE_${_objarc_linked}_FLAG "-Wl,-rpath,")
    set(CMAKE_${_objarc_linked}_FLAG_SEP ":")
  endif()
endforeach()

unset(_objarc_prefix)
