#include "libbundle/manifest.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <set>

#include "libnebula/core/credit_json.hpp"
#include "libnebula/core/errors.hpp"
#include "libnebula/core/git_leftovers.hpp"
#include "libnebula/core/json_writer.hpp"
#include "libnebula/core/text_reader.hpp"

namespace nebula {
namespace {

constexpr const char* kPackAgain = "pack the effect again";

[[noreturn]] void fail_manifest(std::string_view cause, std::string fix = kPackAgain) {
    fail(codes::kBundleBadManifest, fmt::format("manifest.json is malformed: {}", cause), std::move(fix));
}

Json read_manifest_json(std::string text, const Limits& limits) {
    try {
        return read_text(SourceText(FileContent(std::move(text))), limits);
    } catch (const Error& error) {
        fail_manifest(fmt::format("{} (line {})", error.what(), error.diagnostics().front().line),
                      fix_for(error, kPackAgain));
    }
}

void check_version(const Json& manifest) {
    const std::optional<std::uint64_t> version = as_count(find_member(&manifest, "bundleVersion"));
    if (!version || *version == 0) fail_manifest("bundleVersion must be a whole number, 1 or more");
    if (*version > contracts::kBundleVersion) {
        fail(codes::kBundleNewerVersion,
             fmt::format(
                 "This bundle was made with a newer version (bundleVersion {}). This build supports up "
                 "to {}. Update nebula.",
                 *version, contracts::kBundleVersion));
    }
}

const std::string& text_member(const Json& object, std::string_view key) {
    const Json* value = find_member(&object, key);
    if (value == nullptr || !value->is_string()) fail_manifest(fmt::format("\"{}\" must be text", key));
    return value->get_ref<const std::string&>();
}

AssetRef ref_member(const Json& object, std::string_view key) {
    if (const std::optional<AssetRef> ref = AssetRef::parse(text_member(object, key))) return *ref;
    fail_manifest(fmt::format("\"{}\" must be sha256: and 64 lower-case hex digits", key));
}

}  // namespace

std::string asset_entry_name(const AssetRef& ref) {
    return "assets/" + ref.hex();
}

Manifest parse_manifest(std::string text, const Limits& limits) {
    const Json json = read_manifest_json(std::move(text), limits);
    check_version(json);
    Manifest manifest{ref_member(json, "systemRef"), {}};
    const Json* assets = find_member(&json, "assets");
    if (assets == nullptr || !assets->is_array()) fail_manifest("\"assets\" must be a list");
    check_limit(contracts::kAssetsLimit, limits, assets->size(), "the bundle");

    std::set<AssetRef> seen;
    std::uint64_t total = 0;
    for (const Json& item : *assets) {
        const AssetRef ref = ref_member(item, "ref");
        const std::optional<std::uint64_t> bytes = as_count(find_member(&item, "bytes"));
        if (!bytes) fail_manifest("\"bytes\" must be a whole number");
        if (!seen.insert(ref).second) fail_manifest(ref.text() + " is listed twice");
        check_limit(contracts::kAssetBytesLimit, limits, *bytes, asset_entry_name(ref));
        check_limit(contracts::kBundleBytesLimit, limits, total += *bytes, "the bundle");
        manifest.assets.push_back({ref, text_member(item, "mime"), *bytes});
        if (const Json* credit = find_member(&item, "credit")) manifest.credits[ref] = credit_from(*credit);
    }
    return manifest;
}

std::string write_manifest(const Manifest& manifest) {
    Json assets = Json::array();
    for (const Manifest::Item& item : manifest.assets) {
        assets.push_back({{"ref", item.ref.text()}, {"mime", item.mime}, {"bytes", item.bytes}});
        if (manifest.credits.contains(item.ref))
            assets.back()["credit"] = to_json(manifest.credits.at(item.ref));
    }
    const Json json = {{"bundleVersion", contracts::kBundleVersion},
                       {"systemRef", manifest.system_ref.text()},
                       {"assets", std::move(assets)}};
    return write_json(json, kCompactJson);
}

}  // namespace nebula
