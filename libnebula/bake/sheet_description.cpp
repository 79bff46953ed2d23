#include "libnebula/bake/sheet_description.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <cmath>

#include "libnebula/core/read_double.hpp"
#include "libnebula/draw/view.hpp"

namespace nebula {
namespace {

double tidy(double value) {
    return std::round(value * 1e6) / 1e6 + 0.0;
}

Json size_json(Size size) {
    return {{"w", size.width}, {"h", size.height}};
}

Json rectangle(Region region) {
    return {{"x", region.x}, {"y", region.y}, {"w", region.width}, {"h", region.height}};
}

Json pivot_json(const FlipbookFacts& facts) {
    const Pivot pivot = pivot_of(facts);
    return {{"x", tidy(pivot.x / facts.size.width)}, {"y", tidy(pivot.y / facts.size.height)}};
}

Json camera_json(const Camera& camera) {
    const auto point = [](Vec3 at) { return Json{at.x, at.y, at.z}; };
    Json json = {{"position", point(camera.eye)},
                 {"lookAt", point(camera.target)},
                 {"near", camera.near_plane},
                 {"far", camera.far_plane}};
    json[camera.ortho_height ? "orthoHeight" : "fov"] = camera.ortho_height.value_or(camera.fov);
    return json;
}

const char* name_of(AlphaKind alpha) {
    switch (alpha) {
        case AlphaKind::opaque:
            return "opaque";
        case AlphaKind::straight:
            return "straight";
        case AlphaKind::premultiplied:
            return "premultiplied";
    }
    return "";
}

}  // namespace

// The point that the camera looks at stands in for an origin that is behind it, and gives the scale for one
// that is outside the frame.
Pivot pivot_of(const FlipbookFacts& facts) {
    const View view(facts.camera, facts.size);
    const View::Point origin = view.project({});
    const View::Point middle = view.project(facts.camera.target);
    if (view.is_perspective() && origin.depth < facts.camera.near_plane)
        return {middle.x, middle.y, middle.pixels_per_unit};
    const bool is_in_frame =
        origin.x >= 0 && origin.x <= facts.size.width && origin.y >= 0 && origin.y <= facts.size.height;
    return {origin.x, origin.y, (is_in_frame ? origin : middle).pixels_per_unit};
}

double scale_in_name(std::string_view name) {
    const std::size_t at = name.rfind('@');
    if (at == std::string_view::npos) return 1;
    double scale = 0;
    const char* end = parse_decimal(name.substr(at + 1), scale);
    const bool is_said = end != nullptr && end != name.data() + name.size() && *end == 'x';
    return is_said && scale > 0 && std::isfinite(scale) ? scale : 1;
}

std::string frame_name(std::string_view flipbook, std::size_t index) {
    return fmt::format("{}-{:04}", flipbook, index);
}

Json describe_frame(Region place, std::uint32_t left, std::uint32_t top, const FlipbookFacts& facts) {
    const Json pivot = pivot_json(facts);
    return {{"frame", rectangle(place)},
            {"rotated", false},
            {"trimmed", place.width != facts.size.width || place.height != facts.size.height},
            {"spriteSourceSize", rectangle({left, top, place.width, place.height})},
            {"sourceSize", size_json(facts.size)},
            {"pivot", pivot},
            {"anchor", pivot}};
}

Json describe_image(std::string_view app, const std::string& name, Size size, AlphaKind alpha, double scale) {
    return {{"app", app},
            {"image", name},
            {"format", alpha == AlphaKind::opaque ? "RGB888" : "RGBA8888"},
            {"size", size_json(size)},
            {"scale", fmt::format("{}", tidy(scale))},
            {"alpha", name_of(alpha)}};
}

Json describe_flipbook(const FlipbookFacts& facts) {
    const double per_unit = pivot_of(facts).pixels_per_unit;
    return {
        {"frameRate", tidy(facts.fps)},
        {"start", tidy(facts.start)},
        {"loop", facts.loops},
        {"repeat", facts.repeats},
        {"pivot", pivot_json(facts)},
        {"worldSize", {{"w", tidy(facts.size.width / per_unit)}, {"h", tidy(facts.size.height / per_unit)}}},
        {"blendMode", facts.is_additive ? "add" : "normal"},
        {"camera", camera_json(facts.camera)}};
}

}  // namespace nebula
