nebula_library(draw LINKS nebula_simulation)
# As for kinds/run.cpp.
set_source_files_properties(texture_decoder.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
