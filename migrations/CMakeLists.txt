nebula_library(migrations SOURCES registry.cpp v0_to_v1.cpp v1_to_v2.cpp v2_to_v3.cpp LINKS nebula_core)
