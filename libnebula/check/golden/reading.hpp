// What every version of the golden's file is read with.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>

#include "libnebula/core/json.hpp"
#include "nebula/camera.hpp"
#include "nebula/image.hpp"
#include "nebula/verify.hpp"

namespace nebula::golden {

// Each throws for a value that is malformed or out of range.
double number_in(const Json& value, double least, double most);
std::int64_t read_seed(const Json& golden);
double read_dt(const Json& golden);
Size read_size(const Json& golden, const Limits& limits);
std::uint64_t read_step(const Json& step, std::uint64_t earliest);
// What is left out has its default.
Camera read_camera(const Json& camera);

// A golden's text, parsed. An Error from here says which golden it is, and what to do.
class GoldenText {
public:
    // Throws when it is missing or is no JSON.
    GoldenText(const GoldenStore& goldens, const std::string& name, const Limits& limits);

    int version() const;
    // Without a `fix`, the advice is to record it again.
    void read(const std::function<void(const Json&)>& reader, const std::string& fix = {}) const;

private:
    void explaining(const std::function<void()>& work, const std::string& fix = {}) const;

    std::string place_;
    std::shared_ptr<const Json> json_;
};

}  // namespace nebula::golden
