nebula_library(document
    SOURCES asset_collector.cpp asset_sites.cpp document.cpp emitter_kind.cpp json_schema.cpp
        lempo_document.cpp lempo_emitters.cpp
    LINKS nebula_assets nebula_migrations)
