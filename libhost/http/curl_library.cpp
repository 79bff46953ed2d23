#include "libhost/http/curl_library.hpp"

#include "libnebula/core/shared_library.hpp"

namespace nebula {
namespace {

CurlLibrary load() {
    const SharedLibrary library({"libcurl", 4, "fetching", "libcurl4", codes::kFetchFailed});
    CurlLibrary functions{};
    library.bind("curl_easy_init", functions.easy_init);
    library.bind("curl_easy_reset", functions.easy_reset);
    library.bind("curl_easy_cleanup", functions.easy_cleanup);
    library.bind("curl_easy_setopt", functions.easy_setopt);
    library.bind("curl_easy_perform", functions.easy_perform);
    library.bind("curl_easy_getinfo", functions.easy_getinfo);
    library.bind("curl_easy_strerror", functions.easy_strerror);
    library.bind("curl_slist_append", functions.slist_append);
    library.bind("curl_slist_free_all", functions.slist_free_all);
    decltype(&curl_global_init) global_init = nullptr;
    library.bind("curl_global_init", global_init);
    const CURLcode result = global_init(CURL_GLOBAL_DEFAULT);
    if (result != CURLE_OK) library.fail_to_load(functions.easy_strerror(result));
    return functions;
}

}  // namespace

const CurlLibrary& curl() {
    static const CurlLibrary library = load();
    return library;
}

}  // namespace nebula
