# Settings that every target of ours shares.
function(nebula_configure target)
    target_compile_features(${target} PUBLIC cxx_std_20)
    target_include_directories(${target} PUBLIC "${PROJECT_SOURCE_DIR}/include" PRIVATE "${PROJECT_SOURCE_DIR}")
    target_compile_options(${target} PRIVATE
        -Wall -Wextra -Wpedantic -Wshadow -Wno-missing-field-initializers
        # GCC 12 reports overlaps that cannot happen inside std::string (GCC bug 105329).
        $<$<CXX_COMPILER_ID:GNU>:-Wno-restrict>
        $<$<BOOL:${NEBULA_WARNINGS_AS_ERRORS}>:-Werror>
        ${NEBULA_FLOATING_POINT_OPTIONS})
    target_link_options(${target} PRIVATE LINKER:--as-needed)
    if(NEBULA_SANITIZE)
        target_compile_definitions(${target} PRIVATE _GLIBCXX_ASSERTIONS)
        target_compile_options(${target} PRIVATE
            -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all -fno-omit-frame-pointer)
        target_link_options(${target} PUBLIC -fsanitize=address,undefined)
    endif()
endfunction()

# nebula_library(core SOURCES a.cpp LINKS fmt::fmt) makes the static library nebula_core.
function(nebula_library name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LINKS")
    add_library(nebula_${name} STATIC ${arg_SOURCES})
    nebula_configure(nebula_${name})
    target_link_libraries(nebula_${name} PUBLIC ${arg_LINKS})
endfunction()

function(nebula_executable name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "FOLDER" "SOURCES;LINKS")
    add_executable(${name} ${arg_SOURCES})
    nebula_configure(${name})
    target_link_libraries(${name} PRIVATE ${arg_LINKS})
    set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/${arg_FOLDER}")
endfunction()
