nebula_library(render
    SOURCES atlas.cpp camera.cpp draw_list.cpp draw_quad.cpp draw_triangle.cpp outline.cpp painters.cpp
            point_painter.cpp quad.cpp rasterizer.cpp scene.cpp scene_run.cpp
            shapes.cpp strip_mesh.cpp strip_painter.cpp texture.cpp textures.cpp triangle.cpp
            mixer.cpp voice_limits.cpp voices.cpp
    LINKS nebula_sim)
