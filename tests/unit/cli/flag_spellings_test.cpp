#include "apps/cli/flag_spellings.hpp"

#include <filesystem>
#include <fstream>
#include <iterator>
#include <set>

#include "libnebula/core/errors.hpp"
#include "tests/unit/support.hpp"

using namespace nebula;
using namespace nebula::test;
namespace fs = std::filesystem;
using Names = std::vector<std::string>;

namespace {

// The literal of each call of option_name() in the libraries' sources.
std::set<std::string> options_that_libraries_name() {
    constexpr std::string_view kCall = "option_name(";
    const fs::path root = fs::path(NEBULA_FIXTURES).parent_path();
    std::set<std::string> names;
    for (const char* library : {"libnebula", "libbundle", "libhost", "libgpu", "migrations"}) {
        for (const auto& entry : fs::recursive_directory_iterator(root / library)) {
            if (entry.path().extension() != ".cpp" && entry.path().extension() != ".hpp") continue;
            std::ifstream stream(entry.path());
            const std::string text(std::istreambuf_iterator<char>(stream), {});
            for (std::size_t at = text.find(kCall); at != std::string::npos; at = text.find(kCall, at + 1)) {
                const std::size_t quote = text.find_first_not_of(" \n", at + kCall.size());
                if (text[quote] == '"')
                    names.insert(text.substr(quote + 1, text.find('"', quote + 1) - quote - 1));
            }
        }
    }
    return names;
}

}  // namespace

TEST_CASE("every option that a library names has a spelling on the command line") {
    const std::set<std::string> names = options_that_libraries_name();
    CHECK(names.contains("DirectoryResolver's roots"));
    CHECK(names.size() > 20);
    for (const std::string& name : names) {
        CAPTURE(name);
        CHECK_FALSE(cli::flag_for(name).empty());
    }
    CHECK(cli::flag_for("no such option").empty());
}

TEST_CASE("each limit is spelled as its released flag") {
    Names flags;
    flags.reserve(contracts::kLimits.size());
    for (const contracts::Limit& limit : contracts::kLimits) flags.push_back(cli::flag_for(limit.option));
    CHECK(flags == Names{"--max-document-bytes", "--max-nesting", "--max-assets", "--max-asset-bytes",
                         "--max-bundle-bytes", "--max-texture-size", "--max-particles",
                         "--max-texture-pixels"});
}
