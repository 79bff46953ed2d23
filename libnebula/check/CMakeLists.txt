# The config is apart because every tool reads it, and only two check effects.
nebula_library(config COMPACT SOURCES config*.cpp LINKS nebula_core)
if(NOT NEBULA_BUILDS_TOOL_PARTS)
    return()
endif()

nebula_library(repair SOURCES repairs*.cpp LINKS nebula_kinds)
nebula_library(check EXCEPT config*.cpp repairs*.cpp LINKS nebula_bake nebula_config nebula_repair)
