nebula_library(http COMPACT EXCEPT curl_*.cpp LINKS nebula_codecs nebula_files nebula_process)
if(EMSCRIPTEN)
    target_sources(nebula_http PRIVATE ../node/connection.cpp)
    return()
endif()

# Only the headers: curl_library.cpp loads libcurl itself, when a run first needs it.
find_path(CURL_INCLUDE_DIR curl/curl.h REQUIRED)
target_sources(nebula_http PRIVATE curl_connection.cpp curl_library.cpp)
target_include_directories(nebula_http SYSTEM PRIVATE "${CURL_INCLUDE_DIR}")
