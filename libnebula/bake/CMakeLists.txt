if(NOT NEBULA_BUILDS_TOOL_PARTS)
    return()
endif()

nebula_library(bake LINKS nebula_audio nebula_raster nebula_runtime nebula_tool_codecs)
