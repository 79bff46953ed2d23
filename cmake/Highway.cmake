# Kernels keep vectors in structs, which SVE's sizeless types do not allow. The other targets left out
# add build time and no speed.
add_library(nebula_highway INTERFACE)
target_link_libraries(nebula_highway INTERFACE PkgConfig::libhwy)
target_compile_definitions(nebula_highway INTERFACE
    "HWY_DISABLED_TARGETS=(HWY_SSSE3|HWY_AVX3_DL|HWY_SVE|HWY_SVE2|HWY_SVE_256|HWY_SVE2_128)")
