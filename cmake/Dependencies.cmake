# Everything comes from the system. scripts/lib/packages.sh names the Debian packages.
find_package(PkgConfig REQUIRED)
find_package(fmt REQUIRED)
find_package(GIF 5 REQUIRED)
find_package(nlohmann_json 3.10 REQUIRED)
find_package(OpenSSL REQUIRED COMPONENTS Crypto)
find_package(TBB REQUIRED)

# Debian's CMake files for libzip name programs that its -dev package does not install.
pkg_check_modules(libzip REQUIRED IMPORTED_TARGET libzip)
pkg_check_modules(libdeflate REQUIRED IMPORTED_TARGET libdeflate)
pkg_check_modules(libwebp REQUIRED IMPORTED_TARGET libwebp)
pkg_check_modules(libwebpmux REQUIRED IMPORTED_TARGET libwebpmux)
pkg_check_modules(sleef REQUIRED IMPORTED_TARGET sleef)
pkg_check_modules(libhwy REQUIRED IMPORTED_TARGET libhwy)
find_path(STB_INCLUDE_DIR stb_image.h PATH_SUFFIXES stb REQUIRED)

# Kernels keep vectors in structs, which SVE's sizeless types do not allow. The other targets left out
# add build time and no speed.
add_library(nebula_highway INTERFACE)
target_link_libraries(nebula_highway INTERFACE PkgConfig::libhwy)
target_compile_definitions(nebula_highway INTERFACE
    "HWY_DISABLED_TARGETS=(HWY_SSSE3|HWY_AVX3_DL|HWY_SVE|HWY_SVE2|HWY_SVE_256|HWY_SVE2_128)")

find_program(CCACHE_PROGRAM ccache)
if(CCACHE_PROGRAM AND PROJECT_IS_TOP_LEVEL AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
    set(CMAKE_CXX_COMPILER_LAUNCHER "${CCACHE_PROGRAM}")
endif()
