if(NOT EMSCRIPTEN)
    find_package(CLI11 REQUIRED)
    find_package(spdlog REQUIRED)
endif()

nebula_library(cli SOURCES cli/*.cpp
    LINKS nebula_effect_files nebula_git nebula_http nebula_process CLI11::CLI11 spdlog::spdlog)
set_source_files_properties(cli/command_line.cpp PROPERTIES COMPILE_DEFINITIONS NEBULA_VERSION="${PROJECT_VERSION}")

set(tools "")
macro(nebula_tool name)
    nebula_library(${name}_tool OBJECT SOURCES ${name}/*.cpp LINKS nebula_cli ${ARGN})
    list(APPEND tools ${name})
endmacro()

nebula_tool(atlas nebula_atlas)
nebula_tool(export)
nebula_tool(inspect nebula_inspect)
nebula_tool(migrate nebula_repair)
nebula_tool(optimize nebula_optimize)
nebula_tool(pack)
nebula_tool(step nebula_inspect nebula_gpu)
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
