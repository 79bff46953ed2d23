if(NOT EMSCRIPTEN)
    find_package(CLI11 REQUIRED)
    find_package(spdlog REQUIRED)
endif()

# What the tools that draw share is apart, so that the converters link no runtime.
set(drawing cli/bake_flags.cpp cli/baked.cpp cli/variants.cpp cli/view_flags.cpp)
nebula_library(drawing_cli SOURCES ${drawing} LINKS nebula_bake nebula_cli)
nebula_library(cli COMPACT SOURCES cli/*.cpp EXCEPT ${drawing}
    LINKS nebula_effect_files nebula_git nebula_http nebula_process CLI11::CLI11 spdlog::spdlog)
set_source_files_properties(cli/command_line.cpp PROPERTIES COMPILE_DEFINITIONS NEBULA_VERSION="${PROJECT_VERSION}")
# The system calls of CLI11 and spdlog stay in objects of their own, so that a test can show that no other has any.
set_source_files_properties(cli/command_line.cpp cli/console.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

set(tools "")
macro(nebula_tool name)
    nebula_library(${name}_tool OBJECT SOURCES ${name}/*.cpp LINKS nebula_cli ${ARGN})
    list(APPEND tools ${name})
endmacro()

nebula_tool(atlas nebula_atlas nebula_drawing_cli)
nebula_tool(export)
nebula_tool(inspect nebula_inspect)
nebula_tool(migrate nebula_repair)
nebula_tool(optimize nebula_drawing_cli nebula_optimize)
nebula_tool(pack)
nebula_tool(step nebula_drawing_cli nebula_gpu nebula_inspect)
nebula_tool(unpack)
nebula_tool(verify nebula_optimize)

if(EMSCRIPTEN)
    add_subdirectory(wasm)
    return()
endif()

foreach(tool IN LISTS tools)
    nebula_executable(nebula-${tool} FOLDER bin SOURCES native/main.cpp LINKS nebula_${tool}_tool)
    target_compile_definitions(nebula-${tool} PRIVATE NEBULA_TOOL_MAIN=${tool}_main)
endforeach()
