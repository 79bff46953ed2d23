#include "libhost/http/http_client.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <thread>

#include "libhost/http/url.hpp"
#include "libnebula/codecs/image_header.hpp"
#include "libnebula/core/errors.hpp"
#include "libnebula/core/text.hpp"
#include "nebula/asset.hpp"

namespace nebula {
namespace {

using namespace std::chrono_literals;
using std::chrono::milliseconds;
using Kind = Response::Kind;
using Fault = HttpExchange::Fault;

constexpr int kMostRedirects = 5;
constexpr milliseconds kConnectTimeout = 10s;
constexpr milliseconds kFirstPause = 250ms;
constexpr std::chrono::seconds kLongestPause = 10s;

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
    try {
        if (can_decode_image(bytes)) read_image_header(bytes);
        return false;
    } catch (const Error& error) {
        return error.diagnostics().front().code == codes::kImageDamaged.name;
    }
}

Response failure_for(const HttpExchange& exchange) {
    const auto refused = [](std::string problem) { return Response{.problem = std::move(problem)}; };
    const auto unavailable = [](std::string problem) {
        return Response{.kind = Kind::unavailable, .problem = std::move(problem)};
    };
    switch (exchange.fault) {
        case Fault::too_many_redirects:
            return refused(fmt::format("it redirects more than {} times", kMostRedirects));
        case Fault::redirected_away:
            return refused("it redirects away from http and https, or from https to http");
        case Fault::timed_out:
            if (!exchange.reached_server) return unavailable("connecting timed out");
            return unavailable(fmt::format("it timed out; {} allows longer", option_name("retry.timeout")));
        case Fault::passing:
            return unavailable(exchange.message);
        default:
            return refused(exchange.message);
    }
}

Response judge(const HttpRequest& request, HttpExchange& exchange, const Limits& limits) {
    if (exchange.status >= 400) return failure_for(exchange.status);
    if (exchange.fault == Fault::too_large) {
        throw Error(
            limit_exceeded(contracts::kAssetBytesLimit, limits, shown_url(request.url) + " is too large"));
    }
    if (exchange.fault != Fault::none) return failure_for(exchange);
    const bool was_conditional = !request.known.etag.empty() || !request.known.last_modified.empty();
    exchange.validators.source = AssetRef::of(exchange.last_url).hex();
    if (exchange.status == 304 && was_conditional)
        return {.kind = Kind::unchanged, .validators = exchange.validators};
    if (exchange.status != 200) return failure_for(exchange.status);
    // With no length given, a connection that drops looks like the end of the file.
    if (!exchange.is_framed && is_truncated_image(exchange.body))
        return {.kind = Kind::unavailable, .problem = "the image was cut off"};
    return {Kind::found, std::move(exchange.body), exchange.validators};
}

}  // namespace

std::unique_ptr<Connection> HttpClient::take_connection() {
    const std::lock_guard lock(mutex_);
    if (idle_.empty()) return open_connection();
    std::unique_ptr<Connection> connection = std::move(idle_.back());
    idle_.pop_back();
    return connection;
}

Response HttpClient::get(const std::string& url, const Validators& known) {
    const std::string origin(origin_of(url));
    {
        const std::lock_guard lock(mutex_);
        if (const auto down = unreachable_.find(origin); down != unreachable_.end()) return down->second;
    }
    const HttpRequest request{url,
                              known,
                              retry_policy_.timeout,
                              std::min(retry_policy_.timeout, kConnectTimeout),
                              kMostRedirects,
                              limits_.asset_bytes};
    std::unique_ptr<Connection> connection = take_connection();
    Response response;
    bool reached_server = false;
    for (int retries = 0;; ++retries) {
        HttpExchange exchange = connection->get(request);
        response = judge(request, exchange, limits_);
        reached_server |= exchange.reached_server;
        if (response.kind != Kind::unavailable) break;
        if (retries == retry_policy_.retries) {
            response.problem += fmt::format(" ({})", counted(retries + 1, "attempt"));
            break;
        }
        const milliseconds asked = std::clamp(exchange.retry_after, 0s, kLongestPause);
        std::this_thread::sleep_for(
            std::clamp<milliseconds>(kFirstPause * (1 << retries), asked, kLongestPause));
    }
    const std::lock_guard lock(mutex_);
    idle_.push_back(std::move(connection));
    if (response.kind == Kind::unavailable && !reached_server) unreachable_.emplace(origin, response);
    return response;
}

}  // namespace nebula
