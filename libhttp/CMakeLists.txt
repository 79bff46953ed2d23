# Only the headers: curl_library.cpp loads libcurl itself, when a run first needs it.
find_path(CURL_INCLUDE_DIR curl/curl.h REQUIRED)

nebula_library(http
    SOURCES curl_library.cpp disk_cache.cpp http_client.cpp http_resolver.cpp url.cpp
    LINKS nebula_codecs ${CMAKE_DL_LIBS})
target_include_directories(nebula_http SYSTEM PRIVATE "${CURL_INCLUDE_DIR}")
