# The part of a toolchain file that does not depend on the driver. CMAKE_AR and CMAKE_RANLIB must be set.

foreach(language IN ITEMS C CXX)
  set(CMAKE_${language}_COMPILER_AR "${CMAKE_AR}" CACHE FILEPATH "The archiver for bitcode")
  set(CMAKE_${language}_COMPILER_RANLIB "${CMAKE_RANLIB}" CACHE FILEPATH "The indexer for bitcode")
endforeach()

find_program(LL2JS_NODE NAMES node nodejs NO_CMAKE_FIND_ROOT_PATH)
if(LL2JS_NODE AND NOT CMAKE_CROSSCOMPILING_EMULATOR)
  set(CMAKE_CROSSCOMPILING_EMULATOR "${LL2JS_NODE}")
endif()

# The host's libraries are native code. Find only those under CMAKE_PREFIX_PATH or CMAKE_FIND_ROOT_PATH.
list(APPEND CMAKE_FIND_ROOT_PATH "${CMAKE_CURRENT_LIST_DIR}" ${CMAKE_PREFIX_PATH})
foreach(pair IN ITEMS PROGRAM=NEVER LIBRARY=ONLY INCLUDE=ONLY PACKAGE=ONLY)
  string(REPLACE "=" ";" pair "${pair}")
  list(GET pair 0 kind)
  if(NOT CMAKE_FIND_ROOT_PATH_MODE_${kind})
    list(GET pair 1 CMAKE_FIND_ROOT_PATH_MODE_${kind})
  endif()
endforeach()

# The same for pkg-config: PKG_CONFIG_LIBDIR replaces its built-in search path. FindPkgConfig adds CMAKE_PREFIX_PATH.
if("$ENV{PKG_CONFIG_LIBDIR}" STREQUAL "")
  set(LL2JS_PKG_CONFIG_DIRECTORIES "")
  foreach(root IN LISTS CMAKE_FIND_ROOT_PATH)
    list(APPEND LL2JS_PKG_CONFIG_DIRECTORIES "${root}/lib/pkgconfig" "${root}/share/pkgconfig")
  endforeach()
  if(NOT CMAKE_HOST_WIN32)
    string(REPLACE ";" ":" LL2JS_PKG_CONFIG_DIRECTORIES "${LL2JS_PKG_CONFIG_DIRECTORIES}")
  endif()
  set(ENV{PKG_CONFIG_LIBDIR} "${LL2JS_PKG_CONFIG_DIRECTORIES}")
endif()
