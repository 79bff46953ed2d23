#include "libnebula/check/config_credits.hpp"

#include <nlohmann/json.hpp>

#include "libnebula/check/config_values.hpp"
#include "libnebula/core/text.hpp"

namespace nebula::config_values {
namespace {

Credit credit_of(const Json& json) {
    Credit credit;
    const auto into = [](std::string& part) { return [&part](const Json& value) { part = text_of(value); }; };
    read_members(json, {{"license", into(credit.license)},
                        {"licence", into(credit.license)},
                        {"author", into(credit.author)},
                        {"source", into(credit.source)}});
    expect(credit != Credit(), json, "a credit, which has a license, an author or a source");
    return credit;
}

// Nothing when the name is a path.
std::optional<AssetRef> hash_in(const std::string& name) {
    const std::string lower = to_lower(name);
    if (!lower.starts_with(kRefScheme)) return AssetRef::from_hex(lower);
    const std::optional<AssetRef> ref = AssetRef::parse(lower);
    expect(ref.has_value(), Json(name), "sha256: and 64 hex digits");
    return ref;
}

}  // namespace

void read_credits(const Json& json, const ConfigOptions& options, Config& config) {
    for_each_member(json, [&](const std::string& name, const Json& value) {
        const Credit credit = credit_of(value);
        std::optional<AssetRef> ref = hash_in(name);
        if (!ref && options.hash_file) ref = options.hash_file(name);
        if (!ref) return;
        const bool agrees = config.credits.try_emplace(*ref, credit).first->second == credit;
        expect(agrees, value, "the credit that an earlier entry gives to the very same bytes");
    });
}

}  // namespace nebula::config_values
