#include "libnebula/check/golden/reading.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <utility>

#include "libnebula/core/errors.hpp"
#include "libnebula/core/git_leftovers.hpp"
#include "libnebula/core/json_writer.hpp"
#include "libnebula/core/text.hpp"
#include "libnebula/core/text_reader.hpp"

namespace nebula::golden {
namespace {

std::string record_again() {
    return fmt::format("record it with {}, and commit the result", option_name("record_golden()"));
}

Vec3 read_point(const Json& list) {
    if (!list.is_array() || list.size() != 3)
        fail(codes::kGoldenDamaged, quote(list) + " is not a list of x, y and z");
    const auto axis = [&](std::size_t i) { return number_in(list[i], -1e300, 1e300); };
    return {axis(0), axis(1), axis(2)};
}

}  // namespace

double number_in(const Json& value, double least, double most) {
    if (!value.is_number()) fail(codes::kGoldenDamaged, quote(value) + " is not a number");
    const auto number = value.get<double>();
    if (!(number >= least && number <= most)) fail(codes::kGoldenDamaged, quote(value) + " is out of range");
    return number;
}

std::int64_t read_seed(const Json& golden) {
    return static_cast<std::int64_t>(number_in(golden.at("seed"), -0x1p53, 0x1p53));
}

double read_dt(const Json& golden) {
    return number_in(golden.at("dt"), 1e-6, 1e3);
}

Size read_size(const Json& golden, const Limits& limits) {
    const auto side = [&](const char* key) {
        return static_cast<std::uint32_t>(
            number_in(golden.at(key), 1, static_cast<double>(limits.texture_size)));
    };
    return {side("width"), side("height")};
}

std::uint64_t read_step(const Json& step, std::uint64_t earliest) {
    return static_cast<std::uint64_t>(number_in(step, static_cast<double>(earliest), 1e6));
}

Camera read_camera(const Json& camera) {
    if (!camera.is_object()) fail(codes::kGoldenDamaged, quote(camera) + " is not a camera");
    Camera read;
    const auto number = [&](const char* key, double usual) {
        return camera.contains(key) ? number_in(camera[key], -1e300, 1e300) : usual;
    };
    read.eye = read_point(camera.at("position"));
    if (camera.contains("lookAt")) read.target = read_point(camera["lookAt"]);
    read.fov = number("fov", read.fov);
    read.near_plane = number("near", read.near_plane);
    read.far_plane = number("far", read.far_plane);
    for (const char* key : {"orthoHeight", "flatHeight"}) {
        if (camera.contains(key)) read.ortho_height = number_in(camera[key], 1e-12, 1e300);
    }
    read.is_y_down = camera.contains("flatHeight");
    return read;
}

GoldenText::GoldenText(const GoldenStore& goldens, const std::string& name, const Limits& limits)
    : place_(goldens.place_of(name)) {
    std::optional<std::string> text = goldens.read(name);
    if (!text) fail(codes::kGoldenMissing, "there is no golden " + place_, record_again());
    explaining([&] {
        json_ = std::make_shared<const Json>(read_text(SourceText(FileContent(std::move(*text))), limits));
    });
}

int GoldenText::version() const {
    int version = 0;
    read([&](const Json& json) { version = static_cast<int>(number_in(json.at("goldenVersion"), 1, 1e6)); });
    return version;
}

void GoldenText::read(const std::function<void(const Json&)>& reader, const std::string& fix) const {
    explaining([&] { reader(*json_); }, fix);
}

void GoldenText::explaining(const std::function<void()>& work, const std::string& fix) const {
    const std::string usual_fix = fix.empty() ? record_again() : fix;
    const auto refuse = [&](std::string_view cause, const std::string& advice) {
        fail(codes::kGoldenDamaged, fmt::format("the golden {} cannot be used: {}", place_, cause), advice);
    };
    try {
        work();
    } catch (const Error& cause) {
        refuse(cause.what(), fix_for(cause, usual_fix));
    } catch (const Json::exception& cause) {
        // Without the library's own tag, such as "[json.exception.out_of_range.403]".
        const std::string_view text = cause.what();
        refuse(trim(text.substr(text.find(']') + 1)), usual_fix);
    }
}

}  // namespace nebula::golden
