#include "nebula/baseline.hpp"

#include "tests/unit/support.hpp"

using namespace nebula;

namespace {

Diagnostic warning_at(std::string pointer, std::string message, std::string code = "key-ignored") {
    return {std::move(code), Severity::warning, std::move(message), {}, std::move(pointer)};
}

}  // namespace

TEST_CASE("a reworded finding stays accepted, and one that quotes something else does not") {
    const auto entries = baseline_entries({warning_at("/emitters/0/x", R"(nothing reads "x")")});
    CHECK(apply_baseline(entries, {warning_at("/emitters/7/x", R"("x" is ignored)")}).remaining.empty());
    const BaselineVerdict other =
        apply_baseline(entries, {warning_at("/emitters/0/x", R"(nothing reads "y")")});
    CHECK(other.remaining.size() == 1);
    CHECK(other.unneeded == entries);
}

TEST_CASE("notes, goldens and failures to read are never accepted") {
    CHECK(baseline_entries({{"lempo-healed", Severity::info},
                            {"golden-mismatch"},
                            warning_at("", "", "golden-orphan"),
                            {"cannot-read"},
                            {"internal-error"}})
              .empty());
}

TEST_CASE("a baseline reads back as it was written, and is refused when cut off at any length") {
    const Baseline baseline{{{"a \"b\".json", {{"key-ignored", "/emitters/*/\\", "caf\xc3\xa9\n", 3}}}}};
    const std::string text = write_baseline(baseline);
    CHECK(read_baseline(text) == baseline);
    for (std::size_t size = 0; size + 1 < text.size(); ++size)
        CHECK_THROWS_AS(read_baseline(text.substr(0, size)), Error);
}
