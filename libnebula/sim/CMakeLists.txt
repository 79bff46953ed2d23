nebula_library(sim
    SOURCES emitter.cpp forecast.cpp layout.cpp particle_store.cpp program.cpp records.cpp simulation.cpp
            stepper.cpp system.cpp
            kernels/columns.cpp kernels/fades.cpp kernels/motion.cpp kernels/noise.cpp
            modules/behaviours.cpp modules/crossing.cpp modules/drift.cpp modules/initializers.cpp
            modules/set_ups.cpp modules/velocities.cpp modules/zones.cpp
    LINKS nebula_document nebula_effect nebula_highway)
