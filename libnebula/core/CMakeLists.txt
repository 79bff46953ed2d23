nebula_library(core
    LINKS FastFloat::fast_float fmt::fmt nlohmann_json::nlohmann_json OpenSSL::Crypto PkgConfig::sleef nebula_platform)
