# scripts/setup fills .deps on systems that lack Qt 6.8 or KSyntaxHighlighting 6.
set(deps ${PROJECT_SOURCE_DIR}/.deps)
if(EXISTS ${deps}/qt)
  list(PREPEND CMAKE_PREFIX_PATH ${deps}/qt ${deps}/kf6/usr)
  # Without these, the system's older libstdc++ and xcb are picked up.
  link_directories(${deps}/qt/lib)
  add_link_options(LINKER:--disable-new-dtags)
endif()

find_package(Qt6 6.8 REQUIRED COMPONENTS Core Widgets Svg Network Test LinguistTools)
find_package(KF6SyntaxHighlighting REQUIRED)
find_program(NVCC nvcc PATHS $ENV{CUDA_HOME}/bin /usr/local/cuda/bin /opt/cuda/bin ${deps}/nvcc/bin)
set(toolkits $ENV{CUDA_HOME} /usr/local/cuda /opt/cuda)
find_path(CUDA_INCLUDE cuda.h PATHS ${toolkits} PATH_SUFFIXES include)
# The agent takes the driver's names from a header of CUDA 12.5 or later.
find_path(DRIVER_INCLUDE cuda.h HINTS ${deps}/cuda-headers/targets/x86_64-linux ${toolkits} PATH_SUFFIXES include REQUIRED)
find_path(LIBIBERTY_INCLUDE demangle.h PATH_SUFFIXES libiberty REQUIRED)
find_library(LIBIBERTY NAMES iberty_pic iberty REQUIRED)
find_path(LIBDW_INCLUDE elfutils/libdwfl.h REQUIRED)
find_library(LIBDW dw REQUIRED)
find_library(LIBZSTD zstd REQUIRED)
find_library(LIBZSTD_STATIC NAMES libzstd.a zstd REQUIRED)
find_path(CUPTI_INCLUDE cupti.h PATHS ${toolkits} PATH_SUFFIXES include extras/CUPTI/include)
