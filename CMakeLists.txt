cmake_minimum_required(VERSION 3.25)
project(Warplight VERSION 0.1.0 LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_AUTOMOC ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/warplight)
set(WARPLIGHT_DATA_DIR ${PROJECT_BINARY_DIR}/share/warplight)

include(cmake/Dependencies.cmake)
include(cmake/Targets.cmake)

add_subdirectory(engine)
add_subdirectory(widgets)
add_subdirectory(app)
add_subdirectory(resources)

include(CTest)
if(BUILD_TESTING)
  add_subdirectory(tests)
endif()
