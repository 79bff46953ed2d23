nebula_library(runtime LINKS nebula_raster)

# Projects that fetch Nebula have linked the runtime by this name.
add_library(nebula_sim ALIAS nebula_runtime)
