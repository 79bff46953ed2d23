nebula_library(simulation EXCEPT kernels/wide_math_avx.cpp kernels/wide_math_avx512.cpp
    LINKS nebula_document nebula_effect nebula_highway)

# Only kernels that have been chosen for these instruction sets call these two files.
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
    target_sources(nebula_simulation PRIVATE kernels/wide_math_avx.cpp kernels/wide_math_avx512.cpp)
    set_source_files_properties(kernels/wide_math_avx.cpp PROPERTIES COMPILE_OPTIONS -mavx)
    set_source_files_properties(kernels/wide_math_avx512.cpp PROPERTIES COMPILE_OPTIONS -mavx512f)
    set_source_files_properties(kernels/wide_math_avx.cpp kernels/wide_math_avx512.cpp
        PROPERTIES SKIP_PRECOMPILE_HEADERS ON)
endif()
