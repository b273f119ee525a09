# Everything that the tests open lies beside the programs, so that a bundle can take it along.
set(folder ${WARPLIGHT_DATA_DIR}/tests)
file(GLOB files CONFIGURE_DEPENDS debuggees/* dumps/*.xz)
foreach(file ${files})
  cmake_path(GET file FILENAME name)
  configure_file(${file} ${folder}/${name} COPYONLY)
endforeach()

add_custom_command(OUTPUT ${folder}/host DEPENDS ${folder}/host.cpp VERBATIM
                   COMMAND ${CMAKE_CXX_COMPILER} -g ${folder}/host.cpp -o ${folder}/host)
add_custom_command(OUTPUT ${folder}/libinterposer.so DEPENDS ${folder}/interposer.cpp VERBATIM
                   COMMAND ${CMAKE_CXX_COMPILER} -shared -fPIC ${folder}/interposer.cpp -o ${folder}/libinterposer.so)
set(programs ${folder}/host ${folder}/libinterposer.so)

macro(debuggee output source)
  warplight_cuda_program(${folder}/${output} ${folder}/${source}.cu -g -G -arch=${WARPLIGHT_CUDA_ARCH} ${ARGN})
  list(APPEND programs ${folder}/${output})
endmacro()
if(NVCC)
  foreach(name lab shapes large probe mixed thrust launches)
    debuggee(${name} ${name})
  endforeach()
  debuggee(probe.ptx probe -ptx)
  debuggee(mixed.ptx mixed -ptx)
  debuggee(thrust.ptx thrust -ptx)
  debuggee(mixed-rdc mixed -rdc=true)
  debuggee(mixed-shared mixed -cudart shared --default-stream per-thread)
  debuggee(libmixed.so mixed -shared -Xcompiler -fPIC)
  debuggee(driver driver -lcuda)
endif()
add_custom_target(debuggees ALL DEPENDS ${programs})

warplight_sources(sources support unit gdb ui gpu bench)
add_executable(warplight-tests ${sources})
target_link_libraries(warplight-tests PRIVATE warplight_app warplight_engine Qt6::Test)
target_compile_definitions(warplight-tests PRIVATE QTEST_THROW_ON_FAIL QTEST_THROW_ON_SKIP
                           WARPLIGHT_TEST_BUILD_FOLDER="${folder}")
target_compile_options(warplight-tests PRIVATE -O0)
target_precompile_headers(warplight-tests PRIVATE <QtWidgets> <QTest> <variant>)

foreach(suite parsers formats ptx host findings cli window attach gpu-live gpu-fast gpu-attach)
  add_test(NAME ${suite} COMMAND warplight-tests ${suite})
  set_tests_properties(${suite} PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 600)
endforeach()
