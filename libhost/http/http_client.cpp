#include "libhost/http/http_client.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <thread>

#include "libhost/http/curl_library.hpp"
#include "libhost/http/url.hpp"
#include "libnebula/assets/media_type.hpp"
#include "libnebula/codecs/image_structure.hpp"
#include "libnebula/core/errors.hpp"
#include "libnebula/core/text.hpp"

namespace nebula {
namespace {

using namespace std::chrono_literals;
using std::chrono::milliseconds;
using Kind = Response::Kind;

constexpr long kMostRedirects = 5;
constexpr milliseconds kConnectTimeout = 10s;
constexpr milliseconds kFirstPause = 250ms;
constexpr milliseconds kLongestPause = 10s;

bool may_pass(CURLcode result) {
    constexpr std::array kPassing = {CURLE_COULDNT_RESOLVE_PROXY,
                                     CURLE_COULDNT_RESOLVE_HOST,
                                     CURLE_COULDNT_CONNECT,
                                     CURLE_OPERATION_TIMEDOUT,
                                     CURLE_PARTIAL_FILE,
                                     CURLE_GOT_NOTHING,
                                     CURLE_SEND_ERROR,
                                     CURLE_RECV_ERROR,
                                     CURLE_SSL_CONNECT_ERROR,
                                     CURLE_HTTP2,
                                     CURLE_HTTP2_STREAM};
    return std::find(kPassing.begin(), kPassing.end(), result) != kPassing.end();
}

Response failure_for(long status) {
    const bool is_absent = status == 404 || status == 410;
    const bool is_passing =
        status == 408 || status == 429 || status == 500 || (status >= 502 && status <= 504);
    return {.kind = is_absent    ? Kind::absent
                    : is_passing ? Kind::unavailable
                                 : Kind::refused,
            .problem = fmt::format("the server answered {}", status)};
}

bool is_truncated_image(std::string_view bytes) {
    const std::optional<std::string_view> type = sniff_media_type(bytes);
    try {
        if (type == "image/png") check_png_structure(bytes);
        if (type == "image/jpeg") check_jpeg_structure(bytes);
        return false;
    } catch (const Error&) {
        return true;
    }
}

// One request, with its redirects.
class Attempt {
public:
    Attempt(CURL* handle, const std::string& url, const RetryPolicy& retry_policy, const Limits& limits)
        : handle_(handle), url_(url), limits_(limits) {
        set(CURLOPT_URL, url.c_str());
        set(CURLOPT_USERAGENT, "nebula");
        set(CURLOPT_NOSIGNAL, 1L);
        set(CURLOPT_FAILONERROR, 1L);
        set(CURLOPT_ACCEPT_ENCODING, "");
        set(CURLOPT_ERRORBUFFER, message_.data());
        set(CURLOPT_WRITEFUNCTION, &Attempt::take_body);
        set(CURLOPT_WRITEDATA, this);
        set(CURLOPT_HEADERFUNCTION, &Attempt::take_header);
        set(CURLOPT_HEADERDATA, this);
        if (const char* certificates = std::getenv("SSL_CERT_FILE"); certificates && *certificates)
            set(CURLOPT_CAINFO, certificates);
        set_bounds(retry_policy);
    }

    Attempt(const Attempt&) = delete;
    Attempt& operator=(const Attempt&) = delete;

    // The handle lives on for its connections, and must keep no pointer to this.
    ~Attempt() { reset_(handle_); }

    Response run(const Validators& known) {
        if (!known.etag.empty()) add_header("If-None-Match: " + known.etag);
        if (!known.last_modified.empty()) add_header("If-Modified-Since: " + known.last_modified);
        set(CURLOPT_HTTPHEADER, conditions_.get());
        const CURLcode result = curl().easy_perform(handle_);
        if (exception_) std::rethrow_exception(exception_);
        const auto status = info<long>(CURLINFO_RESPONSE_CODE);
        if (status >= 400) return failure_for(status);
        if (result == CURLE_FILESIZE_EXCEEDED) fail_too_large();
        if (result != CURLE_OK)
            return {.kind = may_pass(result) ? Kind::unavailable : Kind::refused,
                    .problem = describe(result)};
        if (status == 304 && conditions_) return {.kind = Kind::unchanged};
        if (status != 200) return failure_for(status);
        if (is_cut_off()) return {.kind = Kind::unavailable, .problem = "the image was cut off"};
        return {Kind::found, std::move(body_), {headers_["etag"], headers_["last-modified"]}};
    }

    bool reached_server() const { return info<long>(CURLINFO_REQUEST_SIZE) > 0; }

    milliseconds pause_asked_for() const {
        return std::chrono::seconds(std::clamp<curl_off_t>(info<curl_off_t>(CURLINFO_RETRY_AFTER), 0, 3600));
    }

private:
    void set_bounds(const RetryPolicy& retry_policy) {
        constexpr long kWeb = CURLPROTO_HTTP | CURLPROTO_HTTPS;
        set(CURLOPT_PROTOCOLS, kWeb);
        set(CURLOPT_REDIR_PROTOCOLS, to_lower(url_).starts_with("https:") ? long{CURLPROTO_HTTPS} : kWeb);
        set(CURLOPT_FOLLOWLOCATION, 1L);
        set(CURLOPT_MAXREDIRS, kMostRedirects);
        set(CURLOPT_TIMEOUT_MS, static_cast<long>(retry_policy.timeout.count()));
        set(CURLOPT_CONNECTTIMEOUT_MS,
            static_cast<long>(std::min(retry_policy.timeout, kConnectTimeout).count()));
        set(CURLOPT_MAXFILESIZE_LARGE, static_cast<curl_off_t>(limits_.asset_bytes));
    }

    // A bound that libcurl does not take must not be passed over.
    template <typename Value>
    void set(CURLoption option, Value value) {
        const CURLcode result = curl().easy_setopt(handle_, option, value);
        if (result != CURLE_OK)
            fail(codes::kFetchFailed, fmt::format("cannot fetch {}: {}", shown_url(url_), describe(result)));
    }

    template <typename Value>
    Value info(CURLINFO name) const {
        Value value{};
        curl().easy_getinfo(handle_, name, &value);
        return value;
    }

    void add_header(const std::string& line) {
        curl_slist* longer = curl().slist_append(conditions_.get(), line.c_str());
        if (!conditions_) conditions_.reset(longer);
    }

    std::string describe(CURLcode result) const {
        if (result == CURLE_TOO_MANY_REDIRECTS)
            return fmt::format("it redirects more than {} times", kMostRedirects);
        if (result == CURLE_UNSUPPORTED_PROTOCOL && info<long>(CURLINFO_REDIRECT_COUNT) > 0)
            return "it redirects away from http and https, or from https to http";
        if (result == CURLE_OPERATION_TIMEDOUT && !reached_server()) return "connecting timed out";
        if (result == CURLE_OPERATION_TIMEDOUT)
            return fmt::format("it timed out; {} allows longer", option_name("retry.timeout"));
        return message_.front() != '\0' ? message_.data() : curl().easy_strerror(result);
    }

    // With no length given, a connection that drops looks like the end of the file.
    bool is_cut_off() const {
        const bool is_framed = headers_.contains("content-length") ||
                               headers_.contains("transfer-encoding") ||
                               info<long>(CURLINFO_HTTP_VERSION) >= CURL_HTTP_VERSION_2_0;
        return !is_framed && is_truncated_image(body_);
    }

    [[noreturn]] void fail_too_large() const {
        throw Error(limit_exceeded(contracts::kAssetBytesLimit, limits_, shown_url(url_) + " is too large"));
    }

    // An exception must not pass through libcurl. A short count ends the transfer instead.
    template <typename Action>
    std::size_t guarded(std::size_t size, const Action& action) noexcept {
        try {
            action();
            return size;
        } catch (...) {
            exception_ = std::current_exception();
            return 0;
        }
    }

    // The declared length may be absent, false, or that of compressed bytes.
    static std::size_t take_body(char* bytes, std::size_t /*one*/, std::size_t size, void* context) {
        Attempt& self = *static_cast<Attempt*>(context);
        return self.guarded(size, [&] {
            if (self.body_.size() + size > self.limits_.asset_bytes) self.fail_too_large();
            self.body_.append(bytes, size);
        });
    }

    static std::size_t take_header(char* bytes, std::size_t /*one*/, std::size_t size, void* context) {
        Attempt& self = *static_cast<Attempt*>(context);
        return self.guarded(size, [&] {
            const std::string_view line(bytes, size);
            if (line.starts_with("HTTP/")) self.headers_.clear();
            const std::string name = to_lower(line.substr(0, line.find(':')));
            const bool is_wanted = name == "etag" || name == "last-modified" || name == "content-length" ||
                                   name == "transfer-encoding";
            if (is_wanted && name.size() < size) self.headers_[name] = trim(line.substr(name.size() + 1));
        });
    }

    CURL* handle_;
    void (*reset_)(CURL*) = curl().easy_reset;
    const std::string& url_;
    const Limits& limits_;
    std::unique_ptr<curl_slist, void (*)(curl_slist*)> conditions_{nullptr, curl().slist_free_all};
    std::array<char, CURL_ERROR_SIZE> message_{};
    std::map<std::string, std::string> headers_;
    std::string body_;
    std::exception_ptr exception_;
};

}  // namespace

HttpClient::Handle HttpClient::take_handle() {
    const std::lock_guard lock(mutex_);
    if (idle_.empty()) idle_.emplace_back(curl().easy_init(), curl().easy_cleanup);
    Handle handle = std::move(idle_.back());
    idle_.pop_back();
    if (!handle) throw std::bad_alloc();
    return handle;
}

Response HttpClient::get(const std::string& url, const Validators& known) {
    const std::string origin(origin_of(url));
    {
        const std::lock_guard lock(mutex_);
        if (const auto down = unreachable_.find(origin); down != unreachable_.end()) return down->second;
    }
    Handle handle = take_handle();
    Response response;
    bool reached_server = false;
    for (int retries = 0;; ++retries) {
        Attempt attempt(handle.get(), url, retry_policy_, limits_);
        response = attempt.run(known);
        reached_server |= attempt.reached_server();
        const milliseconds pause = std::max(kFirstPause * (1 << retries), attempt.pause_asked_for());
        if (response.kind != Kind::unavailable) break;
        if (retries == retry_policy_.retries) {
            response.problem += fmt::format(" ({})", counted(retries + 1, "attempt"));
            break;
        }
        std::this_thread::sleep_for(std::min(pause, kLongestPause));
    }
    const std::lock_guard lock(mutex_);
    idle_.push_back(std::move(handle));
    if (response.kind == Kind::unavailable && !reached_server) unreachable_.emplace(origin, response);
    return response;
}

}  // namespace nebula
