nebula_library(core LINKS fmt::fmt nlohmann_json::nlohmann_json OpenSSL::Crypto PkgConfig::sleef TBB::tbb)
