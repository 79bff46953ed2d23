#include "libnebula/check/golden_file.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "libnebula/core/errors.hpp"
#include "libnebula/core/json_writer.hpp"
#include "libnebula/core/text_reader.hpp"

namespace nebula {
namespace {

constexpr int kGoldenVersion = 1;

std::string record_again() {
    return fmt::format("record it with {}, and commit the result", option_name("record_golden()"));
}

double number_in(const Json& value, double least, double most) {
    const auto number = value.get<double>();
    if (!(number >= least && number <= most)) fail(codes::kGoldenDamaged, quote(value) + " is out of range");
    return number;
}

Golden from_json(const Json& json, const Limits& limits) {
    if (json.at("goldenVersion") != kGoldenVersion)
        fail(codes::kGoldenDamaged, "it is from a newer version; update nebula");
    const auto point = [](const Json& list) { return Vec3{list.at(0), list.at(1), list.at(2)}; };
    const auto side = [&](const char* key) {
        return static_cast<std::uint32_t>(
            number_in(json.at(key), 1, static_cast<double>(limits.texture_size)));
    };
    const Json& camera = json.at("camera");
    Golden golden{static_cast<std::int64_t>(number_in(json.at("seed"), -0x1p53, 0x1p53)),
                  number_in(json.at("dt"), 1e-6, 1e3),
                  {side("width"), side("height")},
                  {point(camera.at("position")), point(camera.at("lookAt")), camera.at("fov"), std::nullopt,
                   camera.at("near"), camera.at("far")}};
    if (camera.contains("flatHeight")) {
        golden.camera.ortho_height = number_in(camera.at("flatHeight"), 1e-12, 1e300);
        golden.camera.is_y_down = true;
    }
    for (const Json& step : json.at("steps")) {
        const double earliest = golden.steps.empty() ? 0 : static_cast<double>(golden.steps.back().step);
        golden.steps.push_back(
            {static_cast<std::uint64_t>(number_in(step.at("step"), earliest, 1e6)), step.at("digest")});
        for (const auto& item : step.at("byEmitter").items()) {
            golden.steps.back().emitters[item.key()] = {item.value().at("digest"),
                                                        item.value().at("picture")};
        }
    }
    if (golden.steps.empty()) fail(codes::kGoldenDamaged, "it has no steps");
    return golden;
}

}  // namespace

std::string golden_text(const Golden& golden) {
    const auto point = [](Vec3 at) { return Json{at.x, at.y, at.z}; };
    const Camera& camera = golden.camera;
    Json view = {{"position", point(camera.eye)},
                 {"lookAt", point(camera.target)},
                 {"fov", camera.fov},
                 {"near", camera.near_plane},
                 {"far", camera.far_plane}};
    if (camera.ortho_height) view["flatHeight"] = *camera.ortho_height;
    Json steps = Json::array();
    for (const Golden::Step& step : golden.steps) {
        Json emitters = Json::object();
        for (const auto& [path, hashes] : step.emitters)
            emitters[path] = {{"digest", hashes.digest}, {"picture", hashes.picture}};
        steps.push_back({{"step", step.step}, {"digest", step.digest}, {"byEmitter", std::move(emitters)}});
    }
    return write_json({{"goldenVersion", kGoldenVersion},
                       {"seed", golden.seed},
                       {"dt", golden.dt},
                       {"width", golden.size.width},
                       {"height", golden.size.height},
                       {"camera", std::move(view)},
                       {"steps", std::move(steps)}},
                      kReadableJson);
}

Golden read_golden(const GoldenStore& goldens, const std::string& name, const Limits& limits) {
    std::optional<std::string> text = goldens.read(name);
    if (!text) fail(codes::kGoldenMissing, "there is no golden " + goldens.place_of(name), record_again());
    try {
        return from_json(read_text(SourceText(FileContent(std::move(*text))), limits), limits);
    } catch (const std::exception& cause) {
        fail(codes::kGoldenDamaged,
             fmt::format("the golden {} cannot be used: {}", goldens.place_of(name), cause.what()),
             record_again());
    }
}

}  // namespace nebula
