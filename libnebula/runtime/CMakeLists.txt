# nebula_files gives the runtime's users DirectoryResolver. Nothing in libnebula calls it.
nebula_library(runtime LINKS nebula_audio nebula_files nebula_kinds nebula_raster)

# Projects that fetch Nebula have linked the runtime by this name.
add_library(nebula_sim ALIAS nebula_runtime)
