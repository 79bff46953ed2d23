nebula_library(effect
    SOURCES css_colour.cpp effect.cpp fields.cpp lempo.cpp link_modules.cpp outline.cpp
            read_atlas.cpp read_distributions.cpp read_lempo.cpp read_lempo_trail.cpp read_modules.cpp
            read_behaviours.cpp read_effect.cpp read_initializers.cpp
            read_material.cpp read_palette.cpp read_renderers.cpp read_sound.cpp read_zone.cpp
    LINKS nebula_document)
