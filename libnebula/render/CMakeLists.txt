nebula_library(render
    SOURCES camera.cpp draw_list.cpp draw_quad.cpp quad.cpp rasterizer.cpp scene.cpp texture.cpp
    LINKS nebula_sim)
