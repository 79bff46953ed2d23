# The runtime only decodes images. The rest needs libraries that its users are not asked for.
set(tool_sources gif_animation.cpp palette.cpp png_writer.cpp sound_decoder.cpp wav_writer.cpp webp_animation.cpp)

nebula_library(codecs EXCEPT ${tool_sources} LINKS nebula_assets PkgConfig::libdeflate PkgConfig::libwebp)
target_include_directories(nebula_codecs SYSTEM PRIVATE "${STB_INCLUDE_DIR}")
set_source_files_properties(stb_decoder.cpp PROPERTIES COMPILE_OPTIONS -Wno-unused-function)

if(NEBULA_BUILDS_TOOL_PARTS)
    nebula_library(tool_codecs SOURCES ${tool_sources}
        LINKS nebula_codecs GIF::GIF PkgConfig::libwebpmux)
    target_include_directories(nebula_tool_codecs SYSTEM PRIVATE "${SNDFILE_INCLUDE_DIR}")
endif()
