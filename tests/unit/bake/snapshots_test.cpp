#include <map>

#include "libnebula/codecs/image_decoder.hpp"
#include "nebula/bake.hpp"
#include "tests/unit/samples.hpp"
#include "tests/unit/support.hpp"

using namespace nebula;
using namespace nebula::samples;
using nebula::test::failure_of;

namespace {

struct Snapshots {
    Snapshots(const Effect& effect, const std::vector<std::uint64_t>& steps, const PictureOptions& picture)
        : baked(bake_snapshots(
              effect, steps,
              [&](std::uint64_t step, std::string_view png) { at[step] = decode_image(png, {}); },
              {.picture = picture})) {}

    std::map<std::uint64_t, Image> at;
    Baked baked;
};

}  // namespace

TEST_CASE("each listed step gets a snapshot, drawn to scale on the background") {
    const Snapshots shots(
        effect_with(square("", R"("x": 5, "y": 5)")), {0, 30},
        {.size = Size{40, 20}, .camera = {.ortho_height = 20}, .background = read_colour("blue")});
    const std::vector white{255, 255, 255, 255}, blue{0, 0, 255, 255};
    REQUIRE(shots.at.size() == 2);
    CHECK(pixel_at(shots.at.at(0), 25, 5) == blue);
    CHECK(pixel_at(shots.at.at(30), 20, 0) == white);
    CHECK(pixel_at(shots.at.at(30), 29, 9) == white);
    CHECK(pixel_at(shots.at.at(30), 19, 0) == blue);
    CHECK(pixel_at(shots.at.at(30), 30, 9) == blue);
    CHECK(pixel_at(shots.at.at(30), 29, 10) == blue);
}

TEST_CASE("an empty snapshot earns a warning, and a cut one a note unless the camera was placed on purpose") {
    const Effect effect = effect_with(square());
    PictureOptions close_up{.size = Size{8, 8}, .camera = {.eye = {0, 0, 5}}};
    CHECK(codes_of(Snapshots(effect, {0}, close_up).baked.warnings) == "nothing-visible");
    CHECK(Snapshots(effect, {1}, close_up).baked.warnings.at(0).code == "clipped");
    close_up.framing = Framing::as_given;
    CHECK(Snapshots(effect, {1}, close_up).baked.warnings.empty());
}

TEST_CASE("what cannot be drawn is refused at its place in the source") {
    const std::string wrapped =
        R"({"particleSystemState": )" + effect_text(emitter(texture("AAAAIGZ0eXBhdmlm"))) + "}";
    const Effect effect(read_leniently(wrapped));
    for (const Diagnostic& fault :
         {failure_of([&] { prepare_drawing(effect); }), failure_of([&] { Snapshots(effect, {1}, {}); })}) {
        CHECK(fault.code == "image-unsupported");
        CHECK(fault.pointer == "/particleSystemState/emitters/0/initializers/0/properties/texture");
        CHECK(fault.line == 2);
    }
}

TEST_CASE("snapshots refuse steps that do not rise, and a picture that cannot be") {
    const Effect effect = effect_with(square());
    for (const std::vector<std::uint64_t>& steps : {std::vector<std::uint64_t>{}, {2, 1}, {1, 1}})
        CHECK(failure_of([&] { Snapshots(effect, steps, {}); }).code == "usage");
    const std::vector<PictureOptions> wrong{{.size = Size{0, 8}},
                                            {.camera = {.eye = {}}},
                                            {.camera = {.fov = 0}},
                                            {.background = Rgb{2, 0, 0}},
                                            {.background = Rgb{}, .is_transparent = true},
                                            {.supersample = 0}};
    for (const PictureOptions& picture : wrong)
        CHECK(failure_of([&] { Snapshots(effect, {1}, picture); }).code == "usage");
}
