# Only the headers: curl_library.cpp loads libcurl itself, when a run first needs it.
find_path(CURL_INCLUDE_DIR curl/curl.h REQUIRED)

nebula_library(http LINKS nebula_codecs nebula_files nebula_process)
target_include_directories(nebula_http SYSTEM PRIVATE "${CURL_INCLUDE_DIR}")
