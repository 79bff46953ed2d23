nebula_library(raster LINKS nebula_draw)
