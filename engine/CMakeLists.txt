warplight_sources(sources api cuda diagnosis expression fast gdb machine mi ptx server)
add_library(warplight_engine STATIC ${sources})
target_link_libraries(warplight_engine PUBLIC Qt6::Core)
target_precompile_headers(warplight_engine PRIVATE <QtCore> <variant> <deque>)
qt_add_resources(warplight_engine engine BASE ../resources FILES ../resources/helper/warplight.py)
target_include_directories(warplight_engine PUBLIC ${PROJECT_SOURCE_DIR})

# Runs inside the target, so it has no Qt, and brings its own C++ library without exporting it.
add_library(warplight-agent MODULE agent/interpose.cpp agent/registry.cpp agent/redirect.cpp)
set_target_properties(warplight-agent PROPERTIES AUTOMOC OFF UNITY_BUILD_BATCH_SIZE 0 SKIP_BUILD_RPATH ON LINK_DIRECTORIES "" CXX_VISIBILITY_PRESET hidden)
target_include_directories(warplight-agent PRIVATE ${PROJECT_SOURCE_DIR})
target_link_options(warplight-agent PRIVATE -static-libstdc++ -static-libgcc LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/agent/exports.map)
target_link_libraries(warplight-agent PRIVATE ${CMAKE_DL_LIBS})
add_dependencies(warplight_engine warplight-agent)

# What the window may use: a tree of headers in which engine/api is all there is of the engine.
set(public ${PROJECT_BINARY_DIR}/public)
file(MAKE_DIRECTORY ${public}/engine)
foreach(folder engine/api widgets app)
  file(CREATE_LINK ${PROJECT_SOURCE_DIR}/${folder} ${public}/${folder} SYMBOLIC)
endforeach()
add_library(warplight_api INTERFACE)
target_include_directories(warplight_api INTERFACE ${public})
target_link_libraries(warplight_api INTERFACE Qt6::Core $<LINK_ONLY:warplight_engine>)
