set(links FastFloat::fast_float fmt::fmt nlohmann_json::nlohmann_json nebula_platform)
if(EMSCRIPTEN)
    # Neither OpenSSL nor SLEEF is built for WebAssembly, so libhost/wasm/ defines what these two do.
    nebula_library(core EXCEPT exact_math.cpp sha256.cpp LINKS ${links})
else()
    nebula_library(core LINKS ${links} OpenSSL::Crypto PkgConfig::sleef)
endif()
