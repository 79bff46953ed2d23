#include "apps/pack/staleness.hpp"

#include <nebula/bundle.hpp>

#include <algorithm>
#include <string>

#include "apps/cli/support.hpp"

namespace nebula::cli {
namespace {

// Empty when nothing is wrong.
std::string describe_difference(const Document& document, const BundleResolver& bundle) {
    const auto is_packed = [&](const AssetUses::value_type& use) { return bundle.has(use.first); };
    if (!std::all_of(document.assets().begin(), document.assets().end(), is_packed))
        return "is stale: it lacks an asset that the effect uses";
    if (bundle.system().bytes() != document.json()) return "is stale: it holds another state of the effect";
    if (bundle.assets().size() != document.assets().size())
        return "is stale: it holds an asset that the effect does not use";
    if (read_bundle(bundle, {.limits = document.limits()}).credits() != document.credits())
        return "is stale: it holds other credits";
    return {};
}

std::string describe_fault(const Document& document, const std::filesystem::path& file) {
    if (!is_present(file)) return "is missing";
    const FileContent content = map_file(file, contracts::kBundleBytesLimit, document.limits());
    try {
        return describe_difference(document, BundleResolver::from_zip(content.bytes(), document.limits()));
    } catch (const Error& error) {
        return "does not open: " + error.diagnostics().front().message;
    }
}

}  // namespace

Diagnostics check_is_packed(const Document& document, const std::filesystem::path& file) {
    const std::string fault = describe_fault(document, file);
    if (fault.empty()) return {};
    return {
        diagnose(codes::kBundleStale, file.string() + " " + fault, "run the same command without --check")};
}

}  // namespace nebula::cli
