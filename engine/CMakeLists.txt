add_library(warplight_engine STATIC)
set_target_properties(warplight_engine PROPERTIES AUTOMOC OFF)
target_link_libraries(warplight_engine PUBLIC Qt6::Core Qt6::Network PRIVATE ${LIBIBERTY} ${LIBDW} ${LIBZSTD})

# Headers alone: the layouts that the engine shares with the code in the target.
add_library(warplight_protocol INTERFACE)
set_target_properties(warplight_protocol PROPERTIES VISIBLE_FOLDERS engine/protocol)

warplight_layer(api MOC USES protocol)
warplight_layer(expression USES api)
target_include_directories(warplight_expression SYSTEM PRIVATE ${LIBIBERTY_INCLUDE})
warplight_layer(machine MOC USES api protocol)
warplight_layer(project USES machine)
warplight_layer(ptx USES machine expression)
warplight_layer(gdb MOC USES ptx)
warplight_layer(history USES gdb)
warplight_layer(ranks USES history)
target_include_directories(warplight_ranks SYSTEM PRIVATE ${LIBDW_INCLUDE})
warplight_layer(cuda USES history)
warplight_layer(python USES cuda)
warplight_layer(copies USES cuda)
warplight_layer(checking USES copies)
warplight_layer(rebuild USES copies project)
warplight_layer(triton USES copies)
warplight_layer(traps USES copies)
warplight_layer(replay USES traps rebuild)
warplight_layer(diagnosis USES cuda)
warplight_layer(runs USES copies)
warplight_layer(causes USES copies)
warplight_layer(launch_file USES copies)
warplight_layer(control MOC USES diagnosis checking replay ranks python causes launch_file runs triton)
warplight_layer(remote MOC USES rebuild)
warplight_layer(cluster MOC USES remote)
warplight_layer(server MOC USES control cluster)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp *.h *.inc *.cu *.cuh ../resources/helper/*.py ../resources/python/*.py)
add_custom_command(OUTPUT build_id.cpp DEPENDS ${sources} VERBATIM
                   COMMAND ${CMAKE_COMMAND} -DOUTPUT=build_id.cpp -DVERSION=${PROJECT_VERSION} "-DSOURCES=${sources}"
                           -P ${PROJECT_SOURCE_DIR}/cmake/BuildId.cmake)
target_sources(warplight_engine PRIVATE build_id.cpp)

file(GLOB scripts CONFIGURE_DEPENDS ../resources/helper/*.py ../resources/python/*.py)
qt_add_resources(warplight_engine engine BASE ../resources FILES ${scripts})
if(NVCC)
  # Code for the oldest GPU that is supported fits into a copy for any later one.
  set(routines ${CMAKE_CURRENT_BINARY_DIR}/routines.ptx)
  file(GLOB headers CONFIGURE_DEPENDS checks/*.cuh)
  list(TRANSFORM headers PREPEND --pre-include=)
  warplight_cuda_program(${routines} checks/routines.cu -ptx -rdc=true -arch=compute_75 -std=c++20 ${headers}
                         --expt-relaxed-constexpr -I${PROJECT_SOURCE_DIR})
  set(kernels)
  foreach(name compare buffers)
    list(APPEND kernels ${CMAKE_CURRENT_BINARY_DIR}/${name}.ptx)
    warplight_cuda_program(${CMAKE_CURRENT_BINARY_DIR}/${name}.ptx checks/${name}.cu -ptx -arch=compute_75 -std=c++20
                           --expt-relaxed-constexpr -I${PROJECT_SOURCE_DIR})
  endforeach()
  qt_add_resources(warplight_engine checks PREFIX /checks BASE ${CMAKE_CURRENT_BINARY_DIR} FILES ${routines} ${kernels})
endif()
file(GLOB catalogues CONFIGURE_DEPENDS ../translations/*.ts)
qt_add_translation(translations ${catalogues} OPTIONS -silent)
qt_add_resources(warplight_engine translations PREFIX /translations BASE ${CMAKE_CURRENT_BINARY_DIR} FILES ${translations})
target_include_directories(warplight_engine PUBLIC ${PROJECT_SOURCE_DIR})

add_executable(warplight-monitor monitor/main.cpp)
target_link_libraries(warplight-monitor PRIVATE warplight_engine)
# A copy on another machine finds its libraries beside it.
target_link_options(warplight-monitor PRIVATE LINKER:--disable-new-dtags)
set_target_properties(warplight-monitor PROPERTIES BUILD_RPATH "$ORIGIN/../lib")

# These run inside the target, so they have no Qt, and bring their own C++ library without exporting it.
function(warplight_injected name folder)
  warplight_sources(sources ${folder})
  add_library(${name} MODULE ${sources})
  set_target_properties(${name} PROPERTIES AUTOMOC OFF UNITY_BUILD_BATCH_SIZE 0 SKIP_BUILD_RPATH ON LINK_DIRECTORIES "" CXX_VISIBILITY_PRESET hidden)
  warplight_include_tree(tree ${folder} engine/protocol engine/${folder})
  target_include_directories(${name} PRIVATE ${tree})
  target_link_options(${name} PRIVATE -static-libstdc++ -static-libgcc LINKER:--gc-sections -fno-sanitize=all LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/agent/exports.map)
  # A frame that has source lines would be taken for the user's own.
  target_link_options(${name} PRIVATE LINKER:--strip-debug)
  target_compile_options(${name} PRIVATE -O2 -fno-plt -fno-semantic-interposition -fno-sanitize=all)
  target_link_libraries(${name} PRIVATE ${CMAKE_DL_LIBS})
  add_dependencies(warplight_engine ${name})
endfunction()
warplight_injected(warplight-agent agent)
target_include_directories(warplight-agent SYSTEM PRIVATE ${DRIVER_INCLUDE})
# It is always preloaded, so its variables for each thread can lie at fixed places.
target_compile_options(warplight-agent PRIVATE -ftls-model=initial-exec)
if(CUPTI_INCLUDE AND CUDA_INCLUDE)
  warplight_injected(warplight-trace trace)
  target_include_directories(warplight-trace SYSTEM PRIVATE ${CUPTI_INCLUDE} ${CUDA_INCLUDE})
endif()

# It runs a saved launch. Like the agent, it needs no other library and has no source lines.
warplight_sources(sources loader)
add_executable(warplight-loader ${sources})
set_target_properties(warplight-loader PROPERTIES AUTOMOC OFF SKIP_BUILD_RPATH ON LINK_DIRECTORIES ""
                      RUNTIME_OUTPUT_DIRECTORY ${CMAKE_LIBRARY_OUTPUT_DIRECTORY})
warplight_include_tree(tree loader engine/protocol engine/loader)
target_include_directories(warplight-loader PRIVATE ${tree})
target_include_directories(warplight-loader SYSTEM PRIVATE ${DRIVER_INCLUDE})
target_compile_options(warplight-loader PRIVATE -O2 -fno-sanitize=all)
# Unused parts of the C++ library would ask for a newer glibc than the rest of the package does.
target_link_options(warplight-loader PRIVATE LINKER:--gc-sections -static-libstdc++ -static-libgcc -fno-sanitize=all LINKER:--strip-debug)
target_link_libraries(warplight-loader PRIVATE ${LIBZSTD_STATIC} ${CMAKE_DL_LIBS} pthread)
add_dependencies(warplight_engine warplight-loader)

# What the window may use of the engine.
warplight_include_tree(tree window engine/api engine/project sequences adapter widgets app)
add_library(warplight_for_window INTERFACE)
target_include_directories(warplight_for_window INTERFACE ${tree})
target_link_libraries(warplight_for_window INTERFACE Qt6::Core warplight_sequences $<LINK_ONLY:warplight_engine>)
