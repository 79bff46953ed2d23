# The config is apart because every tool reads it, and only two check effects.
nebula_library(config SOURCES config.cpp LINKS nebula_core)
if(NOT NEBULA_BUILDS_TOOL_PARTS)
    return()
endif()

nebula_library(repair
    SOURCES key_rules.cpp repairs.cpp target_rules.cpp value_rules.cpp zone_rules.cpp
    LINKS nebula_document nebula_effect)
nebula_library(check
    SOURCES emitter_rules.cpp golden.cpp golden_file.cpp integrity.cpp trial.cpp verify.cpp
    LINKS nebula_bake nebula_config nebula_repair)
