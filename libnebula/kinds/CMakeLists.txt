nebula_library(kinds LINKS nebula_draw)
# It needs the image decoders, which a program that only reads effects must not have to load.
set_source_files_properties(run.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
