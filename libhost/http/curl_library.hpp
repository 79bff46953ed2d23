// libcurl, loaded on first use. Linking it would add milliseconds to every start of every tool.
#pragma once

// The options that replace CURLOPT_PROTOCOLS are newer than some systems' libcurl.
#define CURL_DISABLE_DEPRECATION
#include <curl/curl.h>

namespace nebula {

struct CurlLibrary {
    decltype(&curl_easy_init) easy_init;
    decltype(&curl_easy_reset) easy_reset;
    decltype(&curl_easy_cleanup) easy_cleanup;
    decltype(&curl_easy_setopt) easy_setopt;
    decltype(&curl_easy_perform) easy_perform;
    decltype(&curl_easy_getinfo) easy_getinfo;
    decltype(&curl_easy_strerror) easy_strerror;
    decltype(&curl_slist_append) slist_append;
    decltype(&curl_slist_free_all) slist_free_all;
};

// Throws when libcurl is not installed.
const CurlLibrary& curl();

}  // namespace nebula
