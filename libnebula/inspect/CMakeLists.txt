nebula_library(inspect LINKS nebula_check)
