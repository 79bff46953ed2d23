// The options that JavaScript passes. Not every caller has a type checker, so each is checked here.
#pragma once

#include <nlohmann/json.hpp>

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "libnebula/core/json.hpp"
#include "nebula/limits.hpp"

namespace nebula::wasm {

// Each function takes one option away, and throws a usage error for a wrong value.
class Options {
public:
    explicit Options(Json given);

    std::optional<Json> take(const std::string& name);
    std::optional<bool> flag(const std::string& name);
    std::optional<std::string> text(const std::string& name);
    std::optional<std::string> choice(const std::string& name, const std::vector<std::string>& choices);
    std::optional<std::int64_t> whole(const std::string& name, std::int64_t least, std::int64_t most);
    std::optional<double> number(const std::string& name, double least, double most);
    std::vector<std::string> texts(const std::string& name);
    std::int64_t seed();
    Limits limits();

    // Throws if an option is left, which is most likely a misspelling.
    void check_all_taken() const;

private:
    Json given_;
    std::vector<std::string> known_;
};

// Spells an option of the C++ library as JavaScript does: limits.asset_bytes is limits.assetBytes.
std::string camel_case(std::string_view name);

}  // namespace nebula::wasm
