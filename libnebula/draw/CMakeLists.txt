nebula_library(draw LINKS nebula_simulation)
