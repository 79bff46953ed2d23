cmake_minimum_required(VERSION 3.22)
project(Nebula VERSION 0.1.0 LANGUAGES CXX
        DESCRIPTION "A toolchain for three-nebula particle effects")

option(NEBULA_BUILD_TOOLS "Build the command-line tools" ${PROJECT_IS_TOP_LEVEL})
option(NEBULA_BUILD_PIPELINE "Offer nebula::pipeline and nebula::gpu even without the tools" OFF)
option(NEBULA_BUILD_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(NEBULA_INSTALL "Have cmake --install install Nebula" ${PROJECT_IS_TOP_LEVEL})
option(NEBULA_TEST_INSTALL "Test installing, the .deb and programs that use the library" OFF)
option(NEBULA_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)
option(NEBULA_HEADER_ONLY_FMT "Compile fmt and spdlog from their headers" OFF)
option(NEBULA_PRECOMPILE_HEADERS "Parse the large system headers once; needs clang" OFF)
option(NEBULA_WARNINGS_AS_ERRORS "Fail the build on a compiler warning" OFF)

set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)

# A project that wants only the runtime and bundles is not asked for what baking and verifying need.
set(NEBULA_BUILDS_TOOL_PARTS OFF)
if(NEBULA_BUILD_PIPELINE OR NEBULA_BUILD_TOOLS OR NEBULA_BUILD_TESTS)
    set(NEBULA_BUILDS_TOOL_PARTS ON)
endif()

include(cmake/Dependencies.cmake)
include(cmake/FloatingPoint.cmake)
include(cmake/PrecompiledHeaders.cmake)
include(cmake/Targets.cmake)

add_subdirectory(libnebula)
add_subdirectory(migrations)
add_subdirectory(libbundle)
add_subdirectory(libhost)

if(NEBULA_BUILDS_TOOL_PARTS)
    add_subdirectory(libgpu)
endif()
if(NEBULA_BUILD_TOOLS)
    add_subdirectory(apps)
endif()

nebula_public_library(runtime nebula_runtime)
nebula_public_library(bundle nebula_bundle)
if(NEBULA_BUILDS_TOOL_PARTS)
    nebula_public_library(pipeline nebula_inspect nebula_bundle OPTIONAL)
    nebula_public_library(gpu nebula_gpu OPTIONAL)
endif()

if(NEBULA_INSTALL)
    include(cmake/Install.cmake)
endif()
if(NEBULA_BUILD_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
