if(NOT NEBULA_BUILDS_TOOL_PARTS)
    return()
endif()

nebula_library(inspect LINKS nebula_check)
