nebula_library(document
    SOURCES asset_collector.cpp asset_sites.cpp document.cpp
    LINKS nebula_assets nebula_migrations)
