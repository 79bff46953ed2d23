# Emscripten as scripts/lib/emscripten.sh installs it, with the features that every object must agree on.
if(NOT DEFINED ENV{NEBULA_EMSCRIPTEN})
    message(FATAL_ERROR "NEBULA_EMSCRIPTEN is not set. Run scripts/package npm, which installs Emscripten.")
endif()
include("$ENV{NEBULA_EMSCRIPTEN}/emscripten/cmake/Modules/Platform/Emscripten.cmake")
set(NEBULA_WASM_PREFIX "$ENV{NEBULA_EMSCRIPTEN}/libraries")

# Objects that are compiled for threads also link into a module that has none, so one build serves both.
set(CMAKE_C_FLAGS_INIT "-msimd128 -fwasm-exceptions -pthread -ffp-contract=off")
set(CMAKE_CXX_FLAGS_INIT "${CMAKE_C_FLAGS_INIT}")
