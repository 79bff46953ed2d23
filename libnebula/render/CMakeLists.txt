nebula_library(render
    SOURCES camera.cpp draw_list.cpp draw_quad.cpp outline.cpp painters.cpp quad.cpp rasterizer.cpp scene.cpp shapes.cpp
            texture.cpp textures.cpp
            mixer.cpp voice_limits.cpp voices.cpp
    LINKS nebula_sim)
