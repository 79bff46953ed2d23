#include "libnebula/check/config_picture.hpp"

#include <nlohmann/json.hpp>

#include "libnebula/check/config_values.hpp"
#include "libnebula/core/errors.hpp"
#include "libnebula/core/read_double.hpp"
#include "libnebula/core/text.hpp"
#include "nebula/bake.hpp"

namespace nebula::config_values {
namespace {

constexpr double kFurthest = 1e12;
constexpr double kLongestSeconds = 86400;
constexpr std::uint32_t kLongestSide = 65535;

// Numbers as a list, or as a flag takes them: in one text, with `separator` between them.
Json as_list(const Json& json, char separator) {
    if (!json.is_string()) return json;
    const std::string text = to_lower(text_of(json));
    Json list = Json::array();
    for (const std::string_view part : split(text, separator)) {
        const std::string_view digits = trim(part);
        double number = 0;
        const auto [end, error] = read_double(digits, number);
        if (error != std::errc() || end != digits.data() + digits.size()) return json;
        list.push_back(number);
    }
    return list;
}

Vec3 point_of(const Json& json) {
    const Json axes = as_list(json, ',');
    expect(axes.is_array() && axes.size() == 3, json, "three numbers, such as [0, 20, 100]");
    const auto axis = [&](std::size_t i) { return number_of(axes[i], -kFurthest, kFurthest); };
    return {axis(0), axis(1), axis(2)};
}

void check_camera(const Camera& camera, bool is_placed, bool has_fov) {
    const auto refuse_if = [](bool is_wrong, const char* message) {
        if (is_wrong) fail(codes::kBadConfig, message);
    };
    refuse_if(is_placed && camera.ortho_height == 0,
              "a camera with a position or lookAt needs a height for ortho");
    refuse_if(has_fov && camera.ortho_height, "a camera has fov or ortho, not both");
    refuse_if(camera.eye == camera.target, "position and lookAt are the same point");
    refuse_if(camera.near_plane >= camera.far_plane, "near must be less than far");
}

Config::View view_of_object(const Json& json) {
    Camera camera;
    const auto read_ortho = [&](const Json& value) {
        camera.ortho_height = value == "auto" ? 0 : number_of(value, 1e-9, kFurthest);
    };
    read_members(
        json, {{"position", [&](const Json& value) { camera.eye = point_of(value); }},
               {"lookAt", [&](const Json& value) { camera.target = point_of(value); }},
               {"fov", [&](const Json& value) { camera.fov = number_of(value, 0.01, 179); }},
               {"ortho", read_ortho},
               {"near", [&](const Json& value) { camera.near_plane = number_of(value, 1e-12, kFurthest); }},
               {"far", [&](const Json& value) { camera.far_plane = number_of(value, 1e-12, kFurthest); }}});
    const bool is_placed = json.contains("position") || json.contains("lookAt");
    check_camera(camera, is_placed, json.contains("fov"));
    if (camera.ortho_height == 0) return {camera, Framing::automatic};
    return {camera, is_placed || camera.ortho_height ? Framing::as_given : Framing::usual};
}

}  // namespace

Config::View view_of(const Json& json) {
    if (json == "auto") return {{}, Framing::automatic};
    if (json.is_object()) return view_of_object(json);
    expect(as_list(json, ',').is_array(), json, "\"auto\", a position or an object");
    const Camera camera{.eye = point_of(json)};
    check_camera(camera, true, false);
    return {camera, Framing::as_given};
}

Config::Span span_of(const Json& json) {
    Config::Span span;
    const auto read_loop = [&](const Json& value) {
        expect(value.is_boolean(), value, "true or false");
        span.loop = value.get<bool>();
        span.has_loop = true;
    };
    read_members(
        json,
        {{"start", [&](const Json& value) { span.start = number_of(value, 0, kLongestSeconds); }},
         {"frames", [&](const Json& value) { span.frames = count_of(value, 1, kMostFrames); }},
         {"fps", [&](const Json& value) { span.fps = number_of(value, 0.01, 1000); }},
         {"duration", [&](const Json& value) { span.duration = number_of(value, 0.001, kLongestSeconds); }},
         {"loop", read_loop}});
    if (span.frames && span.fps && span.duration)
        fail(codes::kBadConfig, "any two of frames, fps and duration fix the third, so leave one out");
    return span;
}

Size size_of(const Json& json) {
    const Json sides = json.is_number() ? Json::array({json}) : as_list(json, 'x');
    expect(sides.is_array() && (sides.size() == 1 || sides.size() == 2), json, "a size, such as \"256x128\"");
    return {count_of(sides.front(), 1, kLongestSide), count_of(sides.back(), 1, kLongestSide)};
}

Direction direction_of(const Json& json) {
    return look_up<Direction>(
        text_of(json), {{"front", Direction::front}, {"side", Direction::side}, {"top", Direction::top}});
}

Look look_of(const Json& json) {
    return look_up<Look>(text_of(json), {{"sprite", Look::sprite}, {"gpu", Look::gpu}});
}

}  // namespace nebula::config_values
