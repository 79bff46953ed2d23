# Every system library that a Nebula library links. The build, the installed CMake package and the .deb all
# follow from this list. scripts/lib/packages.sh installs it.
include("${CMAKE_CURRENT_LIST_DIR}/SystemLibrary.cmake")

nebula_system_library(FastFloat::fast_float PACKAGE FastFloat HEADERS_ONLY)
nebula_system_library(fmt::fmt PACKAGE fmt DEBIAN libfmt-dev)
nebula_system_library(nlohmann_json::nlohmann_json PACKAGE nlohmann_json 3.10 HEADERS_ONLY)
nebula_system_library(OpenSSL::Crypto PACKAGE OpenSSL COMPONENTS Crypto DEBIAN libssl-dev)
nebula_system_library(TBB::tbb PACKAGE TBB DEBIAN libtbb-dev)

# Debian's CMake files for libzip name programs that its -dev package does not install.
nebula_system_library(PkgConfig::libzip MODULE libzip DEBIAN libzip-dev)
nebula_system_library(PkgConfig::libdeflate MODULE libdeflate DEBIAN libdeflate-dev)
nebula_system_library(PkgConfig::libjpeg MODULE libjpeg DEBIAN libjpeg-dev)
nebula_system_library(PkgConfig::libpng MODULE libpng DEBIAN libpng-dev)
nebula_system_library(PkgConfig::libwebp MODULE libwebp DEBIAN libwebp-dev)
nebula_system_library(PkgConfig::sleef MODULE sleef DEBIAN libsleef-dev)
nebula_system_library(PkgConfig::libhwy MODULE libhwy DEBIAN libhwy-dev)
find_path(STB_INCLUDE_DIR stb_image.h PATH_SUFFIXES stb REQUIRED)

if(NEBULA_BUILDS_TOOL_PARTS)
    nebula_system_library(GIF::GIF PACKAGE GIF 5 DEBIAN libgif-dev)
    nebula_system_library(PkgConfig::libwebpmux MODULE libwebpmux DEBIAN libwebp-dev)
    nebula_system_library(PkgConfig::libutf8proc MODULE libutf8proc DEBIAN libutf8proc-dev)
    # Only the headers: each library is loaded when a run first decodes a sound with it.
    find_path(MPG123_INCLUDE_DIR mpg123.h REQUIRED)
    find_path(SNDFILE_INCLUDE_DIR sndfile.h REQUIRED)
endif()

# Debian builds fmt and spdlog for libstdc++, so a build with another standard library compiles them from their headers.
if(NEBULA_HEADER_ONLY_FMT)
    set_target_properties(fmt::fmt PROPERTIES INTERFACE_COMPILE_DEFINITIONS FMT_HEADER_ONLY=1)
    find_package(spdlog QUIET)
    if(spdlog_FOUND)
        set_target_properties(spdlog::spdlog PROPERTIES INTERFACE_COMPILE_DEFINITIONS SPDLOG_FMT_EXTERNAL)
    endif()
endif()

# The tools open these with dlopen, where dpkg-shlibdeps cannot see them.
set(NEBULA_DEBIAN_LOADED_LIBRARIES libcurl4 libmpg123-0 libsndfile1)

set(NEBULA_LINK_OPTIONS LINKER:--as-needed)
