# The libraries of cmake/Dependencies.cmake, under the same names, as libraries/ has built them for WebAssembly.

# wasm_library(TARGET [archives...])
function(wasm_library target)
    add_library(${target} INTERFACE IMPORTED GLOBAL)
    target_include_directories(${target} INTERFACE "${NEBULA_WASM_PREFIX}/include")
    foreach(archive IN LISTS ARGN)
        target_link_libraries(${target} INTERFACE "${NEBULA_WASM_PREFIX}/lib/lib${archive}.a")
    endforeach()
endfunction()

wasm_library(CLI11::CLI11)
wasm_library(FastFloat::fast_float)
wasm_library(fmt::fmt fmt)
wasm_library(GIF::GIF gif)
wasm_library(nlohmann_json::nlohmann_json)
wasm_library(PkgConfig::libdeflate deflate)
wasm_library(PkgConfig::libhwy)
wasm_library(PkgConfig::libjpeg jpeg)
wasm_library(PkgConfig::libpng png z)
wasm_library(PkgConfig::libwebp webp)
wasm_library(PkgConfig::libwebpmux webp)
wasm_library(PkgConfig::libzip zip z)
wasm_library(spdlog::spdlog)
wasm_library(wasm::sound_decoders miniaudio opusfile opus vorbis ogg)
set(STB_INCLUDE_DIR "${NEBULA_WASM_PREFIX}/include")

target_compile_definitions(spdlog::spdlog INTERFACE SPDLOG_FMT_EXTERNAL)
# These must match how miniaudio was built, since they change its structs.
target_compile_definitions(wasm::sound_decoders INTERFACE MA_NO_DEVICE_IO MA_NO_THREADING)

# The player has libhost/page/format.cpp for fmt's library, and does without the messages of nlohmann_json, whose
# errors would be faults of ours.
if(NEBULA_BUILD_PLAYER)
    set_target_properties(fmt::fmt PROPERTIES INTERFACE_LINK_LIBRARIES "")
    string(APPEND CMAKE_CXX_FLAGS " '-DJSON_THROW_USER(error)=throw std::exception()'")
endif()
