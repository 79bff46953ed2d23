nebula_library(bundle
    SOURCES bundle_resolver.cpp export.cpp lempo_images.cpp manifest.cpp open.cpp rewrite.cpp
        zip_reader.cpp zip_writer.cpp
    LINKS nebula_config nebula_document PkgConfig::libzip PkgConfig::libdeflate)
