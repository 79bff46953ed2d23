nebula_library(sim
    SOURCES emitter.cpp forecast.cpp layout.cpp particle_store.cpp program.cpp records.cpp simulation.cpp
            stepper.cpp system.cpp trails.cpp
            kernels/columns.cpp kernels/fades.cpp kernels/module_rules.cpp kernels/module_wgsl.cpp
            kernels/motion.cpp kernels/noise.cpp
            kinds/instances.cpp kinds/lempo.cpp kinds/lempo_births.cpp kinds/lempo_records.cpp kinds/modules.cpp
            kinds/newborns.cpp
            modules/behaviours.cpp modules/crossing.cpp modules/drift.cpp modules/initializers.cpp
            modules/set_ups.cpp modules/velocities.cpp modules/zones.cpp
    LINKS nebula_document nebula_effect nebula_highway)

# Only kernels that have been chosen for these instruction sets call these two files.
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
    target_sources(nebula_sim PRIVATE kernels/wide_math_avx.cpp kernels/wide_math_avx512.cpp)
    set_source_files_properties(kernels/wide_math_avx.cpp PROPERTIES COMPILE_OPTIONS -mavx)
    set_source_files_properties(kernels/wide_math_avx512.cpp PROPERTIES COMPILE_OPTIONS -mavx512f)
endif()
