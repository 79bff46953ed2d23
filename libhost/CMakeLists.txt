# What libnebula/core/platform.hpp and parallel.hpp declare. nebula_core links it, so it links nothing of ours.
if(EMSCRIPTEN)
    if(NEBULA_BUILD_PLAYER)
        nebula_library(platform SOURCES page/*.cpp wasm/*.cpp EXCEPT wasm/threads.cpp
            LINKS FastFloat::fast_float fmt::fmt)
    else()
        nebula_library(platform SOURCES wasm/*.cpp)
    endif()
    set(spellings node/spellings.cpp)
    set(spawning node/process.cpp)
    set(folding node/fold_name.cpp)
else()
    nebula_library(platform SOURCES platform/*.cpp LINKS TBB::tbb ${CMAKE_DL_LIBS})
    set(spellings files/spellings.cpp)
    set(spawning process/abort_guard.cpp process/closed_streams.cpp process/interrupts.cpp process/spawn_posix.cpp)
    set(folding effects/fold_name.cpp)
endif()

# The public libraries read files through these two. Only the second has a zip decoder.
nebula_library(files COMPACT
    SOURCES files/directory_resolver.cpp files/old_file.cpp files/output_files.cpp files/paths.cpp files/read_file.cpp
        files/temporaries.cpp ${spellings}
    LINKS nebula_assets)
nebula_library(bundle COMPACT SOURCES files/bundle_folder.cpp LINKS nebula_bundle_format nebula_files)

if(NOT NEBULA_BUILDS_TOOL_PARTS)
    return()
endif()

nebula_library(process COMPACT SOURCES process/process.cpp ${spawning} LINKS nebula_files)
nebula_library(git COMPACT SOURCES process/git*.cpp LINKS nebula_files nebula_process)
nebula_library(effect_files COMPACT SOURCES effects/*.cpp EXCEPT effects/fold_name.cpp LINKS nebula_bundle nebula_config)
target_sources(nebula_effect_files PRIVATE ${folding})

if(EMSCRIPTEN)
    # Objects, since they must win over the C library's own.
    nebula_library(system_calls OBJECT
        SOURCES node/crc32.cpp node/environment.cpp node/errors.cpp node/open_folders.cpp node/system_calls.cpp
        LINKS nebula_core)
    target_link_options(nebula_system_calls INTERFACE -Wl,--wrap=libdeflate_crc32)
else()
    target_link_libraries(nebula_effect_files PUBLIC PkgConfig::libutf8proc)
endif()

# No public library fetches anything, so their users are not asked for the headers of libcurl.
if(NEBULA_BUILD_TOOLS OR NEBULA_BUILD_TESTS)
    add_subdirectory(http)
endif()
