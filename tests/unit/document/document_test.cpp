#include "nebula/document.hpp"

#include <future>

#include "libnebula/core/errors.hpp"
#include "libnebula/document/document_state.hpp"
#include "tests/unit/support.hpp"
#include "tests/unit/tiny_effects.hpp"

using namespace nebula;
using namespace nebula::test;
using Names = std::vector<std::string>;

TEST_CASE("every form of an asset becomes one ref at every version") {
    const std::string url = R"("https://cdn.example/assets/)" + kImageHash + R"(.gif")";
    for (int version = 0; version <= 3; ++version) {
        for (const std::string& texture : {kImageUri, kImageRef, url}) {
            const Document document = read_sample(effect_with(texture, version));
            CHECK(document.json() == effect_with(kImageRef));
            CHECK(document.saved().version == version);
            CHECK(document.saved().has_refs == (texture == kImageRef));
            REQUIRE(document.assets().size() == 1);
            CHECK(document.assets().begin()->second.asset.bytes() == kImage);
            CHECK(document.assets().begin()->second.pointers == Names{kTexturePointer});
        }
    }
}

TEST_CASE("a ref anywhere is an asset, and other text is not") {
    const std::string text = R"({"version":3,"emitters":[],"mine":[)" + kImageRef +
                             R"(,"data:image/gif;base64,R0lGODdh",{"$ref":"#/definitions/a"}]})";
    const Document document = read_sample(text);
    CHECK(document.json() == text);
    REQUIRE(document.assets().size() == 1);
    CHECK(document.assets().begin()->first.hex() == kImageHash);
}

TEST_CASE("a document knows the form that it was saved in") {
    CHECK(read_sample(R"({"emitters": []})").saved().text == TextForm::json);
    CHECK(read_sample(R"({"emitters": []} // mine)").saved().text == TextForm::json_with_comments);
    CHECK(read_sample("export default {emitters: []}").saved().text == TextForm::module);

    const Document wrapped = read_sample(in_wrapper(effect_with(kImageRef)));
    CHECK(wrapped.saved().has_wrapper);
    CHECK(wrapped.json() == effect_with(kImageRef));

    const Document lempo =
        read_sample(fixture("../tests/fuzz/cases/lempo/lempo.txt"), {.missing_asset = Severity::warning});
    CHECK(lempo.saved().is_lempo_file);
    CHECK_FALSE(wrapped.saved().is_lempo_file);
}

TEST_CASE("each unusable texture is named where it stands in the saved text") {
    for (const auto& [texture, code] : {std::pair(R"("absent.png")", "asset-missing"),
                                        {"7", "bad-texture"},
                                        {R"("https://example.test/a.png")", "asset-remote"},
                                        {R"({"$ref":"sha256:ABC"})", "bad-ref"},
                                        {R"("data:image/png;base64,Q=Q=")", "bad-data-uri"}}) {
        const std::string line = in_wrapper(effect_with(texture));
        const Diagnostic failure = failure_of([&] { read_sample("\n\n" + line); });
        CHECK(failure.code == code);
        CHECK(failure.pointer == "/particleSystemState" + kTexturePointer);
        CHECK(failure.line == 3);
        CHECK(failure.column == line.find("\"texture\"") + 1);
    }
}

TEST_CASE("a missing asset that is only a warning stays as it was written") {
    const std::string text = effect_with(R"("absent.png")");
    const Document document = read_sample(text, {.missing_asset = Severity::warning});
    CHECK(document.json() == text);
    REQUIRE(document.warnings().size() == 1);
    CHECK(document.warnings()[0].code == "asset-missing");
}

TEST_CASE("what is no effect is refused with the reason") {
    CHECK(failure_of([] { read_sample("[1]"); }).message.ends_with("it is a list"));
    CHECK(failure_of([] { read_sample("{}"); }).message.ends_with("it has no \"emitters\""));
    CHECK(failure_of([] { read_sample(in_wrapper(R"({"emitters":1})")); }).pointer ==
          "/particleSystemState/emitters");
    CHECK(failure_of([] { read_sample(R"({"version":99})"); }).code == "newer-version");
}

TEST_CASE("each limit admits what is just inside it") {
    const std::string text = effect_with(kImageUri);
    const auto is_refused = [&](const Limits& limits) {
        return failure_of([&] { read_sample(text, {limits}); }).code == "limit-exceeded";
    };
    CHECK(is_refused({.document_bytes = text.size() - 1}));
    CHECK(is_refused({.nesting = 6}));
    CHECK(is_refused({.assets = 0}));
    CHECK(is_refused({.asset_bytes = kImage.size() - 1}));
    CHECK_FALSE(
        is_refused({.document_bytes = text.size(), .nesting = 7, .assets = 1, .asset_bytes = kImage.size()}));
}

TEST_CASE("placing a diagnostic twice changes nothing") {
    const Document document = read_sample(in_wrapper(effect_with(kImageRef)));
    const DocumentState& state = state_of(document);
    const Diagnostics twice = state.placed(state.placed({diagnose(codes::kBadRef, "", "", "/emitters/0")}));
    CHECK(twice[0].pointer == "/particleSystemState/emitters/0");
}

TEST_CASE("threads may share a document") {
    const Document document = read_sample("\n" + effect_with(kImageUri));
    const auto use = [&] {
        const Diagnostics placed =
            state_of(document).placed({diagnose(codes::kBadRef, "", "", kTexturePointer)});
        return placed[0].line == 2 && document.json() == effect_with(kImageRef);
    };
    std::future<bool> other = std::async(std::launch::async, use);
    CHECK(use());
    CHECK(other.get());
}

TEST_CASE("a broken effect is told from some other file") {
    CHECK(may_be_effect(R"({"emitters" : [ {)"));
    CHECK(may_be_effect("export default { particleSystemState: { oops"));
    CHECK(may_be_effect(R"({"type": "2d", "emitter": {)"));
    CHECK_FALSE(may_be_effect(R"({"name": "emitters", "version": "1.0.0"})"));
    CHECK_FALSE(may_be_effect(R"({"machine": {"states": [1]}})"));

    CHECK(looks_like_bundle(fixture("bundles/v1.nebula")));
    CHECK_FALSE(looks_like_bundle("{}"));
}
