# Settings that every target of ours shares. It may ask for an optimisation level in place of the preset's:
#   UNOPTIMISED  for tests, where optimising only costs build time.
#   COMPACT      for code with no hot loop, which as WebAssembly takes longer to compile in each run than to execute.
function(nebula_configure target)
    cmake_parse_arguments(PARSE_ARGV 1 arg "UNOPTIMISED;COMPACT" "" "")
    target_compile_features(${target} PUBLIC cxx_std_20)
    target_include_directories(${target}
        PUBLIC "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>" PRIVATE "${PROJECT_SOURCE_DIR}")
    target_compile_options(${target} PRIVATE
        -Wall -Wextra -Wpedantic -Wshadow -Wno-missing-field-initializers
        # GCC 12 reports overlaps that cannot happen inside std::string (GCC bug 105329).
        $<$<CXX_COMPILER_ID:GNU>:-Wno-restrict>
        $<$<BOOL:${NEBULA_WARNINGS_AS_ERRORS}>:-Werror>
        ${NEBULA_FLOATING_POINT_OPTIONS})
    target_link_options(${target} PRIVATE ${NEBULA_LINK_OPTIONS})
    if(NEBULA_SANITIZE)
        target_compile_definitions(${target} PRIVATE _GLIBCXX_ASSERTIONS)
        target_compile_options(${target} PRIVATE
            -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all -fno-omit-frame-pointer)
        target_link_options(${target} PUBLIC -fsanitize=address,undefined)
    endif()
    set(level "")
    if(arg_UNOPTIMISED)
        set(level -O0)
    elseif(arg_COMPACT AND EMSCRIPTEN)
        set(level -Oz)
    endif()
    target_compile_options(${target} PRIVATE ${level})
    if(NEBULA_UNITY_BUILD)
        nebula_unite_folders(${target})
    endif()
    if(NEBULA_PRECOMPILE_HEADERS)
        nebula_share_precompiled_headers(${target} precompiled${level})
    endif()
endfunction()

# Replaces each pattern in a list of sources, such as cli/*.cpp, with the files that match it.
function(nebula_expand_sources list)
    set(sources "")
    foreach(entry IN LISTS ${list})
        if(entry MATCHES "\\*")
            file(GLOB entry CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" "${entry}")
        endif()
        list(APPEND sources ${entry})
    endforeach()
    set(${list} ${sources} PARENT_SCOPE)
endfunction()

# nebula_library(core LINKS fmt::fmt) makes the static library nebula_core. Without SOURCES it takes every
# source in and below the current folder, but those after EXCEPT. With OBJECT it makes no archive.
function(nebula_library name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "OBJECT" "" "SOURCES;EXCEPT;LINKS")
    if(NOT arg_SOURCES)
        file(GLOB_RECURSE arg_SOURCES CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" *.cpp)
    endif()
    nebula_expand_sources(arg_SOURCES)
    nebula_expand_sources(arg_EXCEPT)
    list(REMOVE_ITEM arg_SOURCES "" ${arg_EXCEPT})
    set(type STATIC)
    if(arg_OBJECT)
        set(type OBJECT)
    endif()
    add_library(nebula_${name} ${type} ${arg_SOURCES})
    nebula_configure(nebula_${name} ${arg_UNPARSED_ARGUMENTS})
    foreach(link IN LISTS arg_LINKS)
        get_property(is_headers_only GLOBAL PROPERTY NEBULA_HEADERS_ONLY_${link})
        if(is_headers_only)
            set(link "$<BUILD_INTERFACE:${link}>")
        endif()
        target_link_libraries(nebula_${name} PUBLIC ${link})
    endforeach()
    # So that it links into a plugin. Without the option, GCC would stop inlining our functions into each other.
    if(NOT EMSCRIPTEN)
        set_target_properties(nebula_${name} PROPERTIES POSITION_INDEPENDENT_CODE ON)
        target_compile_options(nebula_${name} PRIVATE -fno-semantic-interposition)
    endif()
    # Another project builds only what it links.
    if(NOT PROJECT_IS_TOP_LEVEL AND NOT NEBULA_INSTALL)
        set_target_properties(nebula_${name} PROPERTIES EXCLUDE_FROM_ALL ON)
    endif()
endfunction()

# nebula_public_library(runtime nebula_runtime) makes nebula::runtime, for other projects: the public headers and the
# library's code, and none of the headers or definitions that it was built with. It is installed with all it links.
# A find_package that names no components succeeds without one that is OPTIONAL.
function(nebula_public_library name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "OPTIONAL" "" "")
    set(target nebula_public_${name})
    add_library(${target} INTERFACE)
    add_library(nebula::${name} ALIAS ${target})
    target_compile_features(${target} INTERFACE cxx_std_20)
    target_include_directories(${target} INTERFACE "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>")
    foreach(library IN LISTS arg_UNPARSED_ARGUMENTS)
        target_link_libraries(${target} INTERFACE "$<LINK_ONLY:${library}>")
    endforeach()
    set_target_properties(${target} PROPERTIES EXPORT_NAME ${name})
    set_property(GLOBAL APPEND PROPERTY NEBULA_PUBLIC_LIBRARIES ${name})
    if(arg_OPTIONAL)
        set_property(GLOBAL APPEND PROPERTY NEBULA_OPTIONAL_LIBRARIES ${name})
    endif()
endfunction()

# A program in the folder bin is a tool: it is installed, with a man page.
function(nebula_executable name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "FOLDER" "SOURCES;LINKS")
    nebula_expand_sources(arg_SOURCES)
    add_executable(${name} ${arg_SOURCES})
    nebula_configure(${name} ${arg_UNPARSED_ARGUMENTS})
    target_link_libraries(${name} PRIVATE ${arg_LINKS})
    set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/${arg_FOLDER}")
    if(arg_FOLDER STREQUAL "bin")
        set_property(GLOBAL APPEND PROPERTY NEBULA_TOOLS ${name})
    endif()
endfunction()
