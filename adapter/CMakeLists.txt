# The front end for editors, which speak the Debug Adapter Protocol. Like the window, it sees only a Session.
warplight_sources(sources .)
add_library(warplight_adapter STATIC ${sources})
warplight_include_tree(tree adapter engine/api engine/project engine/protocol sequences adapter)
target_include_directories(warplight_adapter PRIVATE ${tree})
target_link_libraries(warplight_adapter PRIVATE Qt6::Core Qt6::Network)
target_link_libraries(warplight_adapter INTERFACE warplight_sequences $<LINK_ONLY:warplight_engine>)
target_precompile_headers(warplight_adapter REUSE_FROM warplight_api)
