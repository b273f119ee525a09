# What takes a Session through several commands or runs. Any front end can use it, since it knows no window.
warplight_sources(sources .)
add_library(warplight_sequences STATIC ${sources})
warplight_include_tree(tree sequences engine/api engine/protocol sequences)
target_include_directories(warplight_sequences PRIVATE ${tree})
target_link_libraries(warplight_sequences PRIVATE Qt6::Core Qt6::Network)
target_link_libraries(warplight_sequences INTERFACE $<LINK_ONLY:warplight_engine>)
target_precompile_headers(warplight_sequences REUSE_FROM warplight_api)
