if(NOT WARPLIGHT_DATA_FROM)
  include(Debuggees.cmake)
endif()

function(warplight_test_target name)
  target_include_directories(${name} PRIVATE ${PROJECT_SOURCE_DIR})
  target_compile_definitions(${name} PRIVATE QTEST_THROW_ON_FAIL QTEST_THROW_ON_SKIP
                             WARPLIGHT_TEST_BUILD_FOLDER="${WARPLIGHT_DATA_DIR}/tests"
                             WARPLIGHT_DRIVER_HEADER="${DRIVER_INCLUDE}/cuda.h")
  target_compile_options(${name} PRIVATE -O0)
endfunction()

warplight_sources(sources support)
add_library(warplight_test_support STATIC ${sources})
warplight_test_target(warplight_test_support)
set_target_properties(warplight_test_support PROPERTIES AUTOMOC OFF)
target_link_libraries(warplight_test_support PUBLIC warplight_engine Qt6::Test)
target_precompile_headers(warplight_test_support PRIVATE <QtCore> <QTest> <variant>)

# The parsers and passes, without the window.
warplight_sources(sources unit)
add_executable(warplight-unit-tests ${sources})
warplight_test_target(warplight-unit-tests)
target_link_libraries(warplight-unit-tests PRIVATE warplight_adapter warplight_test_support)
target_precompile_headers(warplight-unit-tests REUSE_FROM warplight_test_support)

warplight_sources(sources gdb ui gpu bench)
add_executable(warplight-tests ${sources})
warplight_test_target(warplight-tests)
target_link_libraries(warplight-tests PRIVATE warplight_app warplight_test_support)
target_precompile_headers(warplight-tests PRIVATE <QtWidgets> <QTest> <variant>)
add_dependencies(warplight-tests warplight)

# A sanitizer cannot be preloaded into the other debuggees, so this one has the agent linked in.
if(CMAKE_CXX_FLAGS MATCHES "-fsanitize")
  warplight_sources(sources ../engine/agent)
  add_executable(stand_in_client ${WARPLIGHT_DATA_DIR}/tests/stand_in_client.cpp ${sources})
  set_target_properties(stand_in_client PROPERTIES AUTOMOC OFF ENABLE_EXPORTS ON)
  set_source_files_properties(${WARPLIGHT_DATA_DIR}/tests/stand_in_client.cpp PROPERTIES COMPILE_OPTIONS -g
                              SKIP_UNITY_BUILD_INCLUSION ON)
  target_include_directories(stand_in_client PRIVATE ${PROJECT_SOURCE_DIR})
  target_include_directories(stand_in_client SYSTEM PRIVATE ${DRIVER_INCLUDE})
  target_link_libraries(stand_in_client PRIVATE ${WARPLIGHT_DATA_DIR}/tests/stand-ins/libcuda.so.1)
endif()

function(warplight_suites program)
  foreach(suite ${ARGN})
    add_test(NAME ${suite} COMMAND ${program} ${suite})
    set_tests_properties(${suite} PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 600)
  endforeach()
endfunction()
# The longest come first, so that the last to end does not run alone.
warplight_suites(warplight-tests walk cluster remote ssh:host tls:host host attach cli window tls:window findings ssh:findings
                 tls:findings copies passes sharing graphs checked order batch processes tls:processes python python-stops launch-tensors stop-reader history ssh:history tls:history harmless fit-in input keeping keyboard agent formats
                 stepping finding-the-way looks demos logpoints ssh:logpoints comparing editing rebuild frames saved late
                 gpu-walk gpu-remote gpu-replay gpu-live gpu-fast gpu-builds gpu-explain gpu-attach
                 gpu-adapter gpu-checks gpu-between gpu-tensors gpu-trust gpu-frameworks gpu-processes gpu-planted gpu-races gpu-backwards gpu-writers gpu-edits
                 gpu-causes gpu-saved gpu-runs gpu-nodes gpu-scopes gpu-triton gpu-python gpu-late)
warplight_suites(warplight-unit-tests ptx recovery check-pass race-pass pieces compile-ahead past fuzz parsers verdict wire driver-calls range-map rank-stacks constants
                 flow launch-file runs triton assertion-text)

# The debug adapter, through the test client of the protocol's makers.
foreach(suite host dump)
  add_test(NAME adapter-${suite} COMMAND node ${CMAKE_CURRENT_SOURCE_DIR}/adapter/${suite}.test.js)
  set_tests_properties(adapter-${suite} PROPERTIES TIMEOUT 600 ENVIRONMENT
                       "WARPLIGHT=$<TARGET_FILE:warplight>;NODE_PATH=${PROJECT_SOURCE_DIR}/.deps/node/node_modules")
endforeach()
