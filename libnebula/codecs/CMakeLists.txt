# The runtime only decodes images. The rest needs libraries that its users are not asked for.
set(tool_sources gif_animation.cpp image_metadata.cpp palette.cpp png_compactor.cpp png_writer.cpp sound_*.cpp
    wav_writer.cpp webp_*.cpp)

nebula_library(codecs EXCEPT ${tool_sources} *_stream.cpp
    LINKS nebula_assets PkgConfig::libdeflate PkgConfig::libjpeg PkgConfig::libpng PkgConfig::libwebp)
target_include_directories(nebula_codecs SYSTEM PRIVATE "${STB_INCLUDE_DIR}")
set_source_files_properties(stb_decoder.cpp PROPERTIES COMPILE_OPTIONS -Wno-unused-function)
# With an object for each source, a program loads only the libraries of the codecs that it calls.
set_target_properties(nebula_codecs PROPERTIES UNITY_BUILD OFF)
if(NOT NEBULA_BUILDS_TOOL_PARTS)
    return()
endif()

nebula_library(tool_codecs SOURCES ${tool_sources} LINKS nebula_codecs GIF::GIF PkgConfig::libwebpmux)
set_target_properties(nebula_tool_codecs PROPERTIES UNITY_BUILD OFF)
if(EMSCRIPTEN)
    target_sources(nebula_tool_codecs PRIVATE linked_stream.cpp)
    target_link_libraries(nebula_tool_codecs PRIVATE wasm::sound_decoders)
else()
    target_sources(nebula_tool_codecs PRIVATE mpg123_stream.cpp sndfile_stream.cpp)
    target_include_directories(nebula_tool_codecs SYSTEM PRIVATE "${MPG123_INCLUDE_DIR}" "${SNDFILE_INCLUDE_DIR}")
endif()
