nebula_library(effect
    SOURCES css_colour.cpp effect.cpp fields.cpp outline.cpp
            read_behaviours.cpp read_effect.cpp read_initializers.cpp
            read_material.cpp read_palette.cpp read_zone.cpp
    LINKS nebula_core)
