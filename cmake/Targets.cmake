option(WARPLIGHT_WERROR "Treat compiler warnings as errors" OFF)
set(WARPLIGHT_CUDA_ARCH sm_90 CACHE STRING "The GPU that the test programs are built for")

add_compile_options(-Wall -Wextra -Wno-missing-field-initializers $<$<BOOL:${WARPLIGHT_WERROR}>:-Werror>
                    -ffile-prefix-map=${PROJECT_SOURCE_DIR}/=)
add_compile_definitions(QT_NO_FOREACH WARPLIGHT_VERSION="${PROJECT_VERSION}")

# All C++ files in the given folders and below them.
function(warplight_sources variable)
  list(TRANSFORM ARGN APPEND /*.cpp OUTPUT_VARIABLE sources)
  list(TRANSFORM ARGN APPEND /*.h OUTPUT_VARIABLE headers)
  file(GLOB_RECURSE files CONFIGURE_DEPENDS ${sources} ${headers})
  set(${variable} ${files} PARENT_SCOPE)
endfunction()

# A program for Warplight to debug. Its flags are its own, whatever the build type.
function(warplight_cuda_program output source)
  cmake_path(ABSOLUTE_PATH source)
  cmake_path(GET output PARENT_PATH folder)
  file(MAKE_DIRECTORY ${folder})
  add_custom_command(OUTPUT ${output} DEPFILE ${output}.d VERBATIM
                     COMMAND ${NVCC} -w -ccbin ${CMAKE_CXX_COMPILER} ${source} -o ${output} -MD -MF ${output}.d ${ARGN})
endfunction()
