nebula_library(assets
    SOURCES directory_resolver.cpp image_decoder.cpp image_structure.cpp media_type.cpp resolver.cpp
            sound_structure.cpp stb_decoder.cpp
    LINKS nebula_core PkgConfig::libdeflate PkgConfig::libwebp)
target_include_directories(nebula_assets SYSTEM PRIVATE "${STB_INCLUDE_DIR}")
set_source_files_properties(stb_decoder.cpp PROPERTIES COMPILE_OPTIONS -Wno-unused-function)
