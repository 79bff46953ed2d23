#include "libhttp/curl_library.hpp"

#include <dlfcn.h>
#include <fmt/core.h>

#include "libnebula/core/errors.hpp"

namespace nebula {
namespace {

#ifdef __APPLE__
constexpr const char* kLibraryName = "libcurl.4.dylib";
#else
constexpr const char* kLibraryName = "libcurl.so.4";
#endif

[[noreturn]] void fail_to_load(const char* cause) {
    fail(codes::kFetchFailed, fmt::format("fetching needs libcurl, which did not load: {}", cause),
         "install libcurl (on Debian and Ubuntu, the package libcurl4)");
}

template <typename Function>
void bind(void* library, const char* name, Function& function) {
    function = reinterpret_cast<Function>(::dlsym(library, name));
    if (function == nullptr) fail_to_load(fmt::format("it has no {}", name).c_str());
}

CurlLibrary load() {
    void* library = ::dlopen(kLibraryName, RTLD_LAZY | RTLD_LOCAL);
    if (library == nullptr) fail_to_load(::dlerror());
    CurlLibrary functions{};
    bind(library, "curl_easy_init", functions.easy_init);
    bind(library, "curl_easy_reset", functions.easy_reset);
    bind(library, "curl_easy_cleanup", functions.easy_cleanup);
    bind(library, "curl_easy_setopt", functions.easy_setopt);
    bind(library, "curl_easy_perform", functions.easy_perform);
    bind(library, "curl_easy_getinfo", functions.easy_getinfo);
    bind(library, "curl_easy_strerror", functions.easy_strerror);
    bind(library, "curl_slist_append", functions.slist_append);
    bind(library, "curl_slist_free_all", functions.slist_free_all);
    decltype(&curl_global_init) global_init = nullptr;
    bind(library, "curl_global_init", global_init);
    const CURLcode result = global_init(CURL_GLOBAL_DEFAULT);
    if (result != CURLE_OK) fail_to_load(functions.easy_strerror(result));
    return functions;
}

}  // namespace

const CurlLibrary& curl() {
    static const CurlLibrary library = load();
    return library;
}

}  // namespace nebula
