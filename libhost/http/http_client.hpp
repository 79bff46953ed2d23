// GET over http and https, bounded in time, size, redirects and attempts.
#pragma once

#include <chrono>
#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include "libhost/http/connection.hpp"
#include "nebula/limits.hpp"

namespace nebula {

struct RetryPolicy {
    std::chrono::milliseconds timeout{60'000};  // for one attempt, from start to end
    int retries = 2;
};

struct Response {
    enum class Kind {
        found,
        unchanged,    // the copy that the validators came with is still good
        absent,       // the server has no such file
        unavailable,  // it may work another time
        refused,      // trying again would not help
    };

    Kind kind = Kind::refused;
    std::string body;
    Validators validators;
    std::string problem;  // unless found or unchanged
};

// Threads may share one. It keeps connections open, and loads nothing until the first request.
class HttpClient {
public:
    HttpClient(const RetryPolicy& retry_policy, const Limits& limits)
        : retry_policy_(retry_policy), limits_(limits) {}

    // Throws when the body is past the limit on one asset, or libcurl is missing.
    Response get(const std::string& url, const Validators& known = {});

private:
    std::unique_ptr<Connection> take_connection();

    RetryPolicy retry_policy_;
    Limits limits_;
    std::mutex mutex_;
    std::vector<std::unique_ptr<Connection>> idle_;
    // By origin. A batch waits for a server that is down once, and not once for each texture.
    std::map<std::string, Response> unreachable_;
};

}  // namespace nebula
