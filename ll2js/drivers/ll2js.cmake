# cmake -B build --toolchain "$(ll2js paths cmake)"

set(CMAKE_SYSTEM_NAME Generic)
set(CMAKE_SYSTEM_PROCESSOR asmjs)
set(LL2JS TRUE)

# CMake resets UNIX while it loads a platform, so it is set afterwards.
set(CMAKE_USER_MAKE_RULES_OVERRIDE "${CMAKE_CURRENT_LIST_DIR}/platform.cmake")

# The drivers are on PATH, or else in the environment that contains this package.
get_filename_component(LL2JS_SCRIPTS "${CMAKE_CURRENT_LIST_DIR}/../../../../../bin" ABSOLUTE)
if(CMAKE_HOST_WIN32)
  get_filename_component(LL2JS_SCRIPTS "${CMAKE_CURRENT_LIST_DIR}/../../../../Scripts" ABSOLUTE)
endif()
foreach(pair IN ITEMS C_COMPILER=cc CXX_COMPILER=c++ AR=ar RANLIB=ranlib)
  string(REPLACE "=" ";" pair "${pair}")
  list(GET pair 0 variable)
  list(GET pair 1 tool)
  find_program(CMAKE_${variable} "ll2js-${tool}" HINTS "${LL2JS_SCRIPTS}" NO_CMAKE_FIND_ROOT_PATH REQUIRED)
endforeach()
include("${CMAKE_CURRENT_LIST_DIR}/cross_compiling.cmake")
