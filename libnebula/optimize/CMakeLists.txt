if(NOT NEBULA_BUILDS_TOOL_PARTS)
    return()
endif()

nebula_library(optimize LINKS nebula_inspect)
