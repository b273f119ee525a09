warplight_sources(sources .)
list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
add_library(warplight_app STATIC ${sources})
target_link_libraries(warplight_app PUBLIC warplight_widgets warplight_adapter)
target_precompile_headers(warplight_app PRIVATE <QtWidgets> <variant>)

add_executable(warplight main.cpp)
target_link_libraries(warplight PRIVATE warplight_app)
add_dependencies(warplight warplight-monitor)
