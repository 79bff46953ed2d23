#include "libhost/http/connection.hpp"

#include <nlohmann/json.hpp>

#include <map>

#include "libhost/files/file_descriptor.hpp"
#include "libhost/http/url.hpp"
#include "libhost/node/host.hpp"
#include "libnebula/core/errors.hpp"
#include "libnebula/core/json_writer.hpp"

namespace nebula {
namespace {

using Fault = HttpExchange::Fault;

Json to_json(const HttpRequest& request) {
    return {{"url", request.url},
            {"etag", request.known.etag},
            {"lastModified", request.known.last_modified},
            {"timeout", request.timeout.count()},
            {"connectTimeout", request.connect_timeout.count()},
            {"mostRedirects", request.most_redirects},
            {"mostBytes", request.most_bytes}};
}

HttpExchange read_exchange(const Json& head, std::string body) {
    static const std::map<std::string, Fault> faults = {{"none", Fault::none},
                                                        {"too-large", Fault::too_large},
                                                        {"too-many-redirects", Fault::too_many_redirects},
                                                        {"redirected-away", Fault::redirected_away},
                                                        {"timed-out", Fault::timed_out},
                                                        {"passing", Fault::passing},
                                                        {"lasting", Fault::lasting}};
    return {.fault = faults.at(head.at("fault")),
            .message = head.at("message"),
            .status = head.at("status"),
            .reached_server = head.at("reachedServer"),
            .is_framed = head.at("isFramed"),
            .retry_after = std::chrono::seconds(head.at("retryAfter").get<int>()),
            .last_url = head.at("lastUrl"),
            .validators = {head.at("etag"), head.at("lastModified")},
            .body = std::move(body)};
}

// The sockets are those of a worker, which each thread starts at its first request.
class NodeConnection : public Connection {
public:
    HttpExchange get(const HttpRequest& request) override {
        const int size = host_fetch(write_json(to_json(request), kCompactJson).c_str());
        if (size < 0) {
            fail(codes::kFetchFailed,
                 "cannot fetch " + shown_url(request.url) + ": " + system_message(host::last_error()));
        }
        std::string answer = host::take(size);
        const std::size_t head_size = answer.find('\n') + 1;
        const Json head = Json::parse(answer.substr(0, head_size));
        return read_exchange(head, std::move(answer.erase(0, head_size)));
    }
};

}  // namespace

std::unique_ptr<Connection> open_connection() {
    return std::make_unique<NodeConnection>();
}

}  // namespace nebula
