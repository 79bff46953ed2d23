#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <map>
#include <optional>

#include "libhost/http/connection.hpp"
#include "libhost/http/curl_library.hpp"
#include "libhost/http/url.hpp"
#include "libnebula/core/errors.hpp"
#include "libnebula/core/text.hpp"

namespace nebula {
namespace {

using Fault = HttpExchange::Fault;

bool may_pass(CURLcode result) {
    constexpr std::array kPassing = {CURLE_COULDNT_RESOLVE_PROXY,
                                     CURLE_COULDNT_RESOLVE_HOST,
                                     CURLE_COULDNT_CONNECT,
                                     CURLE_PARTIAL_FILE,
                                     CURLE_GOT_NOTHING,
                                     CURLE_SEND_ERROR,
                                     CURLE_RECV_ERROR,
                                     CURLE_SSL_CONNECT_ERROR,
                                     CURLE_HTTP2,
                                     CURLE_HTTP2_STREAM};
    return std::find(kPassing.begin(), kPassing.end(), result) != kPassing.end();
}

// One request, with its redirects.
class Attempt {
public:
    Attempt(CURL* handle, const HttpRequest& request, bool decodes) : handle_(handle), request_(request) {
        set(CURLOPT_URL, request.url.c_str());
        set(CURLOPT_USERAGENT, "nebula");
        set(CURLOPT_NOSIGNAL, 1L);
        set(CURLOPT_FAILONERROR, 1L);
        set(CURLOPT_ACCEPT_ENCODING, "");
        set(CURLOPT_HTTP_CONTENT_DECODING, decodes ? 1L : 0L);
        set(CURLOPT_ERRORBUFFER, message_.data());
        set(CURLOPT_WRITEFUNCTION, &Attempt::take_body);
        set(CURLOPT_WRITEDATA, this);
        set(CURLOPT_HEADERFUNCTION, &Attempt::take_header);
        set(CURLOPT_HEADERDATA, this);
        if (const char* certificates = std::getenv("SSL_CERT_FILE"); certificates && *certificates)
            set(CURLOPT_CAINFO, certificates);
        set_bounds();
    }

    Attempt(const Attempt&) = delete;
    Attempt& operator=(const Attempt&) = delete;

    // The handle lives on for its connections, and must keep no pointer to this.
    ~Attempt() { reset_(handle_); }

    HttpExchange run() {
        const Validators& known = request_.known;
        if (!known.etag.empty()) add_header("If-None-Match: " + known.etag);
        if (!known.last_modified.empty()) add_header("If-Modified-Since: " + known.last_modified);
        set(CURLOPT_HTTPHEADER, conditions_.get());
        const CURLcode result = curl().easy_perform(handle_);
        if (exception_) std::rethrow_exception(exception_);
        const bool is_framed = headers_.contains("content-length") ||
                               headers_.contains("transfer-encoding") ||
                               info<long>(CURLINFO_HTTP_VERSION) >= CURL_HTTP_VERSION_2_0;
        const char* last_url = info<char*>(CURLINFO_EFFECTIVE_URL);
        return {.fault = fault_of(result),
                .message = describe(result),
                .status = info<long>(CURLINFO_RESPONSE_CODE),
                .reached_server = info<long>(CURLINFO_REQUEST_SIZE) > 0,
                .is_framed = is_framed,
                .retry_after = std::chrono::seconds(info<curl_off_t>(CURLINFO_RETRY_AFTER)),
                .last_url = last_url != nullptr ? last_url : request_.url,
                .validators = {headers_["etag"], headers_["last-modified"]},
                .body = std::move(body_)};
    }

    // A misconfigured server names a charset there, or "none". Browsers then take the body as it is.
    bool met_unknown_encoding() {
        constexpr std::array<std::string_view, 5> kKnown = {"br", "deflate", "gzip", "x-gzip", "zstd"};
        const std::string names = to_lower(headers_["content-encoding"]);
        const auto is_unknown = [&](std::string_view name) {
            return std::find(kKnown.begin(), kKnown.end(), trim(name)) == kKnown.end();
        };
        const std::vector<std::string_view> list = split(names, ',');
        return !names.empty() && std::any_of(list.begin(), list.end(), is_unknown);
    }

private:
    void set_bounds() {
        constexpr long kWeb = CURLPROTO_HTTP | CURLPROTO_HTTPS;
        const bool is_secure = to_lower(request_.url).starts_with("https:");
        set(CURLOPT_PROTOCOLS, kWeb);
        set(CURLOPT_REDIR_PROTOCOLS, is_secure ? long{CURLPROTO_HTTPS} : kWeb);
        set(CURLOPT_FOLLOWLOCATION, 1L);
        set(CURLOPT_MAXREDIRS, long{request_.most_redirects});
        set(CURLOPT_TIMEOUT_MS, static_cast<long>(request_.timeout.count()));
        set(CURLOPT_CONNECTTIMEOUT_MS, static_cast<long>(request_.connect_timeout.count()));
        set(CURLOPT_MAXFILESIZE_LARGE, static_cast<curl_off_t>(request_.most_bytes));
    }

    // A bound that libcurl does not take must not be passed over.
    template <typename Value>
    void set(CURLoption option, Value value) {
        const CURLcode result = curl().easy_setopt(handle_, option, value);
        if (result != CURLE_OK)
            fail(codes::kFetchFailed,
                 fmt::format("cannot fetch {}: {}", shown_url(request_.url), describe(result)));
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

    Fault fault_of(CURLcode result) const {
        if (result == CURLE_OK) return Fault::none;
        if (is_too_large_ || result == CURLE_FILESIZE_EXCEEDED) return Fault::too_large;
        if (result == CURLE_TOO_MANY_REDIRECTS) return Fault::too_many_redirects;
        if (result == CURLE_UNSUPPORTED_PROTOCOL && info<long>(CURLINFO_REDIRECT_COUNT) > 0)
            return Fault::redirected_away;
        if (result == CURLE_OPERATION_TIMEDOUT) return Fault::timed_out;
        return may_pass(result) ? Fault::passing : Fault::lasting;
    }

    std::string describe(CURLcode result) const {
        return message_.front() != '\0' ? message_.data() : curl().easy_strerror(result);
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
        self.is_too_large_ = self.body_.size() + size > self.request_.most_bytes;
        return self.is_too_large_ ? 0 : self.guarded(size, [&] { self.body_.append(bytes, size); });
    }

    static std::size_t take_header(char* bytes, std::size_t /*one*/, std::size_t size, void* context) {
        Attempt& self = *static_cast<Attempt*>(context);
        return self.guarded(size, [&] {
            const std::string_view line(bytes, size);
            if (line.starts_with("HTTP/")) self.headers_.clear();
            const std::string name = to_lower(line.substr(0, line.find(':')));
            const bool is_wanted = name == "etag" || name == "last-modified" || name == "content-length" ||
                                   name == "transfer-encoding" || name == "content-encoding";
            if (is_wanted && name.size() < size) self.headers_[name] = trim(line.substr(name.size() + 1));
        });
    }

    CURL* handle_;
    void (*reset_)(CURL*) = curl().easy_reset;
    const HttpRequest& request_;
    std::unique_ptr<curl_slist, void (*)(curl_slist*)> conditions_{nullptr, curl().slist_free_all};
    std::array<char, CURL_ERROR_SIZE> message_{};
    std::map<std::string, std::string> headers_;
    std::string body_;
    bool is_too_large_ = false;
    std::exception_ptr exception_;
};

class CurlConnection : public Connection {
public:
    CurlConnection() {
        if (!handle_) throw std::bad_alloc();
    }

    HttpExchange get(const HttpRequest& request) override {
        std::optional<Attempt> attempt(std::in_place, handle_.get(), request, true);
        HttpExchange exchange = attempt->run();
        if (exchange.fault != Fault::lasting || !attempt->met_unknown_encoding()) return exchange;
        return attempt.emplace(handle_.get(), request, false).run();
    }

private:
    std::unique_ptr<CURL, void (*)(CURL*)> handle_{curl().easy_init(), curl().easy_cleanup};
};

}  // namespace

std::unique_ptr<Connection> open_connection() {
    return std::make_unique<CurlConnection>();
}

}  // namespace nebula
