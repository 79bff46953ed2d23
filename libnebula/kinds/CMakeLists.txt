nebula_library(kinds LINKS nebula_draw)
