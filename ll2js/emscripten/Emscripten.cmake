# `ll2js paths emscripten` copies this file, after definitions of EMSCRIPTEN_VERSION, EMSCRIPTEN_ROOT_PATH and
# LL2JS_CMAKE_DIRECTORY. CMake reads it as the toolchain file, and again as the platform file.

set(CMAKE_SYSTEM_NAME Emscripten)
set(CMAKE_SYSTEM_VERSION 1)
if(NOT EMSCRIPTEN_SYSTEM_PROCESSOR)
  set(EMSCRIPTEN_SYSTEM_PROCESSOR x86)
endif()
set(CMAKE_SYSTEM_PROCESSOR ${EMSCRIPTEN_SYSTEM_PROCESSOR})
set(CMAKE_LIBRARY_ARCHITECTURE wasm32-emscripten)
set(CMAKE_EXECUTABLE_SUFFIX .js)
set(EMSCRIPTEN 1 CACHE INTERNAL "The compiler takes emcc's command line")
set(EMSCRIPTEN_SYSROOT "${EMSCRIPTEN_ROOT_PATH}/cache/sysroot")
list(APPEND CMAKE_MODULE_PATH "${EMSCRIPTEN_ROOT_PATH}/cmake/Modules")

include("${LL2JS_CMAKE_DIRECTORY}/platform.cmake")
# As with Emscripten, add_library(SHARED) builds a static library.
set_property(GLOBAL PROPERTY TARGET_SUPPORTS_SHARED_LIBS FALSE)

if(CMAKE_HOST_WIN32)
  set(LL2JS_TOOL_SUFFIX .bat)
endif()
set(CMAKE_C_COMPILER "${EMSCRIPTEN_ROOT_PATH}/emcc${LL2JS_TOOL_SUFFIX}")
set(CMAKE_CXX_COMPILER "${EMSCRIPTEN_ROOT_PATH}/em++${LL2JS_TOOL_SUFFIX}")
set(CMAKE_AR "${EMSCRIPTEN_ROOT_PATH}/emar${LL2JS_TOOL_SUFFIX}" CACHE FILEPATH "The archiver for bitcode")
set(CMAKE_RANLIB "${EMSCRIPTEN_ROOT_PATH}/emranlib${LL2JS_TOOL_SUFFIX}" CACHE FILEPATH "The indexer for bitcode")
set(CMAKE_NM "${EMSCRIPTEN_ROOT_PATH}/emnm${LL2JS_TOOL_SUFFIX}" CACHE FILEPATH "The symbol lister for bitcode")
# There is no clang-scan-deps, which CMake would run on every C++20 source.
if(NOT DEFINED CMAKE_CXX_SCAN_FOR_MODULES)
  set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
endif()

list(APPEND CMAKE_FIND_ROOT_PATH "${EMSCRIPTEN_SYSROOT}")
list(APPEND CMAKE_SYSTEM_PREFIX_PATH /)
if(CMAKE_INSTALL_PREFIX_INITIALIZED_TO_DEFAULT)
  set(CMAKE_INSTALL_PREFIX "${EMSCRIPTEN_SYSROOT}" CACHE PATH "The installation prefix" FORCE)
endif()
include("${LL2JS_CMAKE_DIRECTORY}/cross_compiling.cmake")

# Each function takes a target and JavaScript files, which it passes to the link with `flag`.
function(ll2js_link_scripts target flag)
  foreach(script IN LISTS ARGN)
    get_filename_component(script "${script}" ABSOLUTE)
    set_property(TARGET ${target} APPEND PROPERTY LINK_OPTIONS "${flag}=${script}")
    set_property(TARGET ${target} APPEND PROPERTY INTERFACE_LINK_OPTIONS "${flag}=${script}")
    set_property(TARGET ${target} APPEND PROPERTY LINK_DEPENDS "${script}")
  endforeach()
endfunction()

function(em_link_js_library target)
  ll2js_link_scripts(${target} --js-library ${ARGN})
endfunction()

function(em_link_pre_js target)
  ll2js_link_scripts(${target} --pre-js ${ARGN})
endfunction()

function(em_link_post_js target)
  ll2js_link_scripts(${target} --post-js ${ARGN})
endfunction()
