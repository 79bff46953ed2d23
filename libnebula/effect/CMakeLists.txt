nebula_library(effect
    SOURCES effect.cpp fields.cpp read_behaviours.cpp read_effect.cpp read_initializers.cpp read_palette.cpp
            read_zone.cpp
    LINKS nebula_core)
