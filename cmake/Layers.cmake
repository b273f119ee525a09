# The engine is a stack of layers, one for each folder. A layer's include path is a tree of links that holds only the
# layer itself and those below it, so an include that points upwards or sideways does not compile.

# Makes such a tree of the given folders of the project, and puts its path into `variable`.
function(warplight_include_tree variable name)
  set(tree ${PROJECT_BINARY_DIR}/layers/${name})
  file(MAKE_DIRECTORY ${tree}/engine)
  foreach(folder ${ARGN})
    file(CREATE_LINK ${PROJECT_SOURCE_DIR}/${folder} ${tree}/${folder} SYMBOLIC)
  endforeach()
  set(${variable} ${tree} PARENT_SCOPE)
endfunction()

# warplight_layer(NAME [MOC] [USES LAYER...]). A layer also sees all that the layers which it uses can see.
function(warplight_layer name)
  cmake_parse_arguments(layer "MOC" "" "USES" ${ARGN})
  set(visible engine/${name})
  foreach(lower ${layer_USES})
    get_target_property(inherited warplight_${lower} VISIBLE_FOLDERS)
    list(APPEND visible ${inherited})
  endforeach()
  list(REMOVE_DUPLICATES visible)
  warplight_include_tree(tree ${name} ${visible})

  warplight_sources(sources ${name})
  add_library(warplight_${name} OBJECT ${sources})
  set_target_properties(warplight_${name} PROPERTIES VISIBLE_FOLDERS "${visible}" AUTOMOC ${layer_MOC})
  target_include_directories(warplight_${name} PRIVATE ${tree})
  target_link_libraries(warplight_${name} PRIVATE Qt6::Core Qt6::Network)
  if(name STREQUAL "api")
    target_precompile_headers(warplight_api PRIVATE <QtCore> <variant> <deque>)
  else()
    target_precompile_headers(warplight_${name} REUSE_FROM warplight_api)
  endif()
  target_sources(warplight_engine PRIVATE $<TARGET_OBJECTS:warplight_${name}>)
endfunction()
