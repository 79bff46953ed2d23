nebula_library(assets LINKS nebula_core)
