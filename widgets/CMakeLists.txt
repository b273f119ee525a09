warplight_sources(sources breakpoints buffer code common dialogs findings gpu grid gridwatch history lanes output processes source stack start timeline variables)
add_library(warplight_widgets STATIC ${sources})
target_link_libraries(warplight_widgets PUBLIC warplight_for_window Qt6::Widgets PRIVATE Qt6::Svg KF6::SyntaxHighlighting)
target_precompile_headers(warplight_widgets PRIVATE <QtWidgets> <variant>)

file(GLOB icons CONFIGURE_DEPENDS ../resources/icons/*.svg)
file(GLOB syntaxes CONFIGURE_DEPENDS ../resources/syntax/*.xml)
qt_add_resources(warplight_widgets icons BASE ../resources FILES ${icons})
qt_add_resources(warplight_widgets syntax PREFIX /org.kde.syntax-highlighting/syntax-addons BASE ../resources/syntax FILES ${syntaxes})
