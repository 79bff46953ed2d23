# What libnebula/core/platform.hpp and parallel.hpp declare. nebula_core links it, so it links nothing of ours.
nebula_library(platform SOURCES platform/libraries.cpp platform/memory.cpp platform/threads.cpp
    LINKS TBB::tbb ${CMAKE_DL_LIBS})

# The public libraries read files through these two. Only the second has a zip decoder.
nebula_library(files
    SOURCES files/directory_resolver.cpp files/output_files.cpp files/paths.cpp files/read_file.cpp
    LINKS nebula_assets)
nebula_library(bundle SOURCES files/bundle_folder.cpp LINKS nebula_bundle_format nebula_files)

if(NOT NEBULA_BUILDS_TOOL_PARTS)
    return()
endif()

nebula_library(process SOURCES process/*.cpp EXCEPT process/git*.cpp)
nebula_library(git SOURCES process/git*.cpp LINKS nebula_files)
nebula_library(effect_files SOURCES effects/*.cpp LINKS nebula_bundle nebula_config)

# No public library fetches anything, so their users are not asked for the headers of libcurl.
if(NEBULA_BUILD_TOOLS OR NEBULA_BUILD_TESTS)
    add_subdirectory(http)
endif()
