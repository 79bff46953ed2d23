nebula_library(audio LINKS nebula_draw)
