# From bytes and to bytes. nebula_bundle, in libhost, adds reading a bundle from a folder.
nebula_library(bundle_format COMPACT LINKS nebula_kinds PkgConfig::libzip PkgConfig::libdeflate)
