nebula_library(migrations COMPACT SOURCES registry.cpp v0_to_v1.cpp v1_to_v2.cpp v2_to_v3.cpp LINKS nebula_core)
# A released migration is frozen, so a later one must not be able to change what its names mean.
set_target_properties(nebula_migrations PROPERTIES UNITY_BUILD OFF)
