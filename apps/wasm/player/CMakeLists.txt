# The player's module. Every page that plays an effect downloads it, so the preset `player` compiles the libraries
# again for size, and this picks out the loops over particles to be compiled for speed.
set(hot_sources
    sim/kernels/*.cpp sim/driver.cpp sim/particle_store.cpp sim/stepper.cpp
    draw/buffers/*.cpp draw/strip_painter.cpp draw/trails.cpp
    kinds/classic/behaviours/*.cpp kinds/classic/easing.cpp kinds/classic/sprite_p*.cpp kinds/classic/velocities.cpp
    kinds/modules/painter.cpp kinds/modules/pose.cpp kinds/modules/program.cpp kinds/modules/updates/*.cpp
    kinds/lempo/motion.cpp kinds/lempo/painter.cpp)
list(TRANSFORM hot_sources PREPEND "${PROJECT_SOURCE_DIR}/libnebula/")
file(GLOB hot_sources ${hot_sources})
set_source_files_properties(${hot_sources} TARGET_DIRECTORY nebula_draw nebula_kinds nebula_simulation
    PROPERTIES COMPILE_OPTIONS -Os)

nebula_executable(player FOLDER wasm SOURCES *.cpp ../call.cpp ../options.cpp ../../cli/diagnostics.cpp
    LINKS nebula_runtime)
set_target_properties(player PROPERTIES SUFFIX .wasm)
# The page instantiates it with no script of Emscripten's. Its system libraries are the usual ones, not a second build.
target_link_options(player PRIVATE -fno-lto --no-entry -Wno-version-check -sSTANDALONE_WASM -sFILESYSTEM=0
    "--js-library=${CMAKE_CURRENT_SOURCE_DIR}/imports.js" -sALLOW_MEMORY_GROWTH -sINITIAL_HEAP=1MB
    -sSTACK_SIZE=2MB -sMALLOC=emmalloc)
# Inlining across files, by LLVM or by Binaryen, makes long functions, which compress badly.
target_link_options(player PRIVATE -Wl,-mllvm,-inline-threshold=-15010
    -sBINARYEN_EXTRA_PASSES=--converge,--one-caller-inline-max-function-size=20)
