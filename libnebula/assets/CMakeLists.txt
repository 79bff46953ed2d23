nebula_library(assets COMPACT LINKS nebula_core)
