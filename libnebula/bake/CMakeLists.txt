if(NOT NEBULA_BUILDS_TOOL_PARTS)
    return()
endif()

nebula_library(bake
    SOURCES alpha.cpp bake.cpp frames.cpp framing.cpp gif_animation.cpp palette.cpp png_writer.cpp preview.cpp
            sheet.cpp sound_decoder.cpp soundtrack.cpp timeline.cpp timing.cpp visibility.cpp wav_writer.cpp
            webp_animation.cpp
    LINKS nebula_render GIF::GIF PkgConfig::libdeflate PkgConfig::libwebpmux PkgConfig::libwebp ${CMAKE_DL_LIBS})
target_include_directories(nebula_bake SYSTEM PRIVATE "${SNDFILE_INCLUDE_DIR}")
