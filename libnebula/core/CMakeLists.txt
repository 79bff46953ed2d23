set(links FastFloat::fast_float fmt::fmt nlohmann_json::nlohmann_json nebula_highway nebula_platform)
if(NEBULA_BUILD_PLAYER)
    # As below, and the page reads numbers too: see libhost/page/.
    nebula_library(core EXCEPT exact_math.cpp parse_decimal.cpp sha256.cpp LINKS ${links})
elseif(EMSCRIPTEN)
    # Neither OpenSSL nor SLEEF is built for WebAssembly, so libhost/wasm/ defines what these two do.
    nebula_library(core EXCEPT exact_math.cpp sha256.cpp LINKS ${links})
else()
    nebula_library(core LINKS ${links} OpenSSL::Crypto PkgConfig::sleef)
endif()
