#include <nlohmann/json.hpp>

#include <cmath>

#include "libnebula/codecs/image_decoder.hpp"
#include "nebula/bake.hpp"
#include "tests/unit/samples.hpp"
#include "tests/unit/support.hpp"

using namespace nebula;
using namespace nebula::samples;
using nebula::test::failure_of;

namespace {

FlipbookOptions tiny(const SpanOptions& span = {.frames = 4}) {
    return {.picture = {.size = Size{24, 16}}, .span = span};
}

Effect jet(const std::string& velocity) {
    return effect_with(emitter(life("1") + ',' + item("VectorVelocity", velocity + R"(, "theta": 0)")));
}

// Every sink adds its letter to the log when it is called after another one.
struct Log {
    ByteSink sink(char letter) {
        return [this, letter](std::string_view) {
            if (!letters.ends_with(letter)) letters += letter;
        };
    }
    FlipbookOutputs outputs() { return {sink('s'), sink('d'), sink('a'), sink('r'), sink('w')}; }

    std::string letters;
};

}  // namespace

TEST_CASE("a sheet comes with a description of its grid, under the name that it is given") {
    FlipbookOptions options = tiny({.frames = 5});
    options.sheet = {.columns = 2, .padding = 3, .image_name = "fx.png"};
    const Sheet sheet = bake_sheet(effect_with(square()), options);
    const Image image = decode_image(sheet.png, {});
    CHECK(image.width == 51);
    CHECK(image.height == 54);
    CHECK(pixel_at(image, 12, 46)[3] == 255);  // the fifth frame
    CHECK(pixel_at(image, 39, 46)[3] == 0);    // there is no sixth
    const auto json = nlohmann::json::parse(sheet.description);
    CHECK(json["meta"]["image"] == "fx.png");
    CHECK(json["frames"]["fx-0003"]["frame"].dump() == R"({"h":16,"w":24,"x":27,"y":19})");
    CHECK(sheet.baked.sheet_size->height == 54);
}

TEST_CASE("raw frames are the cells of the sheet") {
    FlipbookOptions options = tiny();
    options.picture.is_transparent = true;
    options.sheet.columns = 1;
    std::string png;
    std::vector<std::uint8_t> raw;
    bake_flipbook(
        jet(R"("x": 20)"),
        {.sheet = [&](std::string_view bytes) { png = bytes; },
         .raw_frames = [&](std::string_view bytes) { raw.insert(raw.end(), bytes.begin(), bytes.end()); }},
        options);
    CHECK(raw.size() == 24 * 16 * 4 * 4);
    CHECK(raw == decode_image(png, {}).pixels);
}

TEST_CASE("streams begin before the first frame, and the sheet and the sound follow the last") {
    Log log;
    FlipbookOptions options = tiny();
    options.progress = [&](std::size_t done, std::size_t) { log.letters += std::to_string(done); };
    bake_flipbook(effect_with(square()), log.outputs(), options);
    CHECK(log.letters == "ar0r1r2r3r4asdw");
}

TEST_CASE("a sheet past the limit is refused with sizes that fit, before any output begins") {
    Log log;
    const FlipbookOptions options{.picture = {.size = Size{2048, 2048}}, .span = {.frames = 64}};
    const Diagnostic fault =
        failure_of([&] { bake_flipbook(effect_with(square()), log.outputs(), options); });
    CHECK(fault.code == "limit-exceeded");
    CHECK(mentions(fault.message, "size 1024x1024 or frames 16 would fit"));
    CHECK(log.letters.empty());
}

TEST_CASE("a one-shot effect is baked from its first particle to its last") {
    FlipbookOptions options = tiny({.fps = 8});
    options.system.dt = 0.125;
    const Effect late =
        effect_with(emitter(life("0.5"), "", R"("rate": {"perSecondMin": 1}, "totalEmitTimes": 1.5)"));
    const Baked baked = bake_sheet(late, options).baked;
    CHECK(baked.span->start == 1);
    CHECK(baked.frames == 3);
}

TEST_CASE("an endless effect is baked once its first particles have died") {
    CHECK(bake_sheet(effect_with(emitter(life("3"))), tiny({.frames = 1})).baked.span->start >= 3);
}

TEST_CASE("an effect that flies along z is seen from the side") {
    const Camera camera = bake_sheet(jet(R"("z": -200)"), tiny({})).baked.camera;
    CHECK(camera.eye.x != camera.target.x);
    CHECK(camera.eye.y == camera.target.y);
    CHECK(camera.eye.z == camera.target.z);
}

TEST_CASE("the warnings of a bake that fails come before its cause") {
    const Effect clear_for_ever = effect_with(emitter("", item("Alpha", R"("alphaA": 0, "alphaB": 0)")));
    Diagnostics thrown;
    try {
        bake_sheet(clear_for_ever, tiny({.frames = 4, .loop = true}));
    } catch (const Error& error) {
        thrown = error.diagnostics();
    }
    CHECK(codes_of(thrown) == "cannot-loop nothing-visible");
}

TEST_CASE("sound alone needs nothing to be visible, and lasts as long as the frames") {
    std::size_t size = 0;
    const Baked baked = bake_flipbook(effect_with(square(item("Alpha", R"("alphaA": 0)"))),
                                      {.wav = [&](std::string_view bytes) { size += bytes.size(); }},
                                      tiny({.frames = 2, .fps = 20}));
    CHECK(size == 44 + 4800 * 4);
    CHECK(codes_of(baked.warnings) == "nothing-audible");
}

TEST_CASE("a flipbook refuses a span or a grid that cannot be, and having nowhere to go") {
    const Effect effect = effect_with(square());
    const std::vector<FlipbookOptions> wrong{{.span = {.start = -1}},
                                             {.span = {.frames = 0}},
                                             {.span = {.fps = std::nan("")}},
                                             {.span = {.duration = 0}},
                                             {.sheet = {.columns = 0}}};
    for (const FlipbookOptions& options : wrong)
        CHECK(failure_of([&] { bake_sheet(effect, options); }).code == "usage");
    CHECK(failure_of([&] { bake_flipbook(effect, {}); }).code == "usage");
}

TEST_CASE("a preview's still is a WebP picture of the effect, and an invisible effect has no preview") {
    const std::optional<Preview> preview = bake_preview(effect_with(square()), {.size = {16, 16}});
    REQUIRE(preview.has_value());
    CHECK(preview->animation.substr(8, 4) == "WEBP");
    CHECK(pixel_at(decode_image(preview->still, {}), 8, 8)[0] > 240);
    CHECK_FALSE(bake_preview(effect_with(square(item("Alpha", R"("alphaA": 0)")))).has_value());
}
