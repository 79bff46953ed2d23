if(NOT NEBULA_BUILDS_TOOL_PARTS)
    return()
endif()

nebula_library(atlas LINKS nebula_bake)
target_include_directories(nebula_atlas SYSTEM PRIVATE "${STB_INCLUDE_DIR}")
set_source_files_properties(packer.cpp PROPERTIES COMPILE_OPTIONS -Wno-unused-function)
