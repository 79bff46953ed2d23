#include "libnebula/check/golden/format.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <set>
#include <utility>

#include "libnebula/check/golden/reading.hpp"
#include "libnebula/core/errors.hpp"
#include "libnebula/core/json_writer.hpp"
#include "libnebula/core/text.hpp"
#include "libnebula/draw/view_checks.hpp"
#include "libnebula/effect/values.hpp"

namespace nebula::golden {
namespace {

constexpr const char* kAutomatic = "auto";
constexpr const char* kEndlessWord = "endless";

Json camera_json(const Camera& camera) {
    const auto point = [](Vec3 at) { return Json{at.x, at.y, at.z}; };
    Json json = {{"position", point(camera.eye)},
                 {"lookAt", point(camera.target)},
                 {"fov", camera.fov},
                 {"near", camera.near_plane},
                 {"far", camera.far_plane}};
    if (camera.ortho_height) json[camera.is_y_down ? "flatHeight" : "orthoHeight"] = *camera.ortho_height;
    return json;
}

// A field of one axis has numbers in place of lists, and a constant has no spread.
Json field_json(const Field& field) {
    const auto axes = [&](double Statistic::*part) {
        Json list = Json::array();
        for (const Statistic& axis : field.axes) list.push_back(axis.*part);
        return list.size() == 1 ? list.front() : list;
    };
    Json json = {{"mean", axes(&Statistic::mean)}};
    const auto varies = [](const Statistic& axis) { return axis.spread != 0; };
    if (std::any_of(field.axes.begin(), field.axes.end(), varies)) json["spread"] = axes(&Statistic::spread);
    if (field.not_finite > 0) json["notFinite"] = field.not_finite;
    return json;
}

Json emitter_json(const EmitterRecord& emitter) {
    const Motion& motion = emitter.motion;
    Json json = Json::object();
    if (!emitter.id.empty()) json["id"] = emitter.id;
    json["emitsFor"] = std::isinf(emitter.emit_seconds) ? Json(kEndlessWord) : Json(emitter.emit_seconds);
    if (emitter.last_change > 0) json["lastChangeAt"] = emitter.last_change;
    json["born"] = motion.born;
    json["mostAlive"] = motion.peak;
    json["firstStep"] = motion.first_step;
    json["lastStep"] = motion.last_step;
    json["particles"] = Json::object();
    for (const auto& [name, field] : motion.fields) json["particles"][name] = field_json(field);
    json["look"] = Json::object();
    for (const auto& [name, text] : emitter.appearance.settings) json["look"][name] = text;
    for (const auto& [name, levels] : emitter.appearance.levels) json["look"][name] = levels;
    if (!emitter.source_hash.empty()) json["source"] = emitter.source_hash;
    json["trace"] = motion.trace;
    return json;
}

// A line for each fact, so that a pull request shows just those that changed.
void append_lines(const Json& value, std::string_view key, std::size_t depth, std::string& text) {
    constexpr std::array<std::string_view, 5> kTables{"pictures", "emitters", "particles", "look", "assets"};
    const bool is_emitter = depth == 2 && value.contains("born");
    const bool is_table = std::find(kTables.begin(), kTables.end(), key) != kTables.end();
    if (value.empty() || !(depth == 0 || is_emitter || is_table)) {
        text += write_json(value, kCompactJson);
        return;
    }
    std::string_view separator = "{\n";
    for (const auto& item : value.items()) {
        text.append(std::exchange(separator, ",\n")).append(2 * depth + 2, ' ');
        append_json_string(text, item.key());
        append_lines(item.value(), item.key(), depth + 1, text += ": ");
    }
    text.append("\n").append(2 * depth, ' ').append("}");
}

const Json& object_at(const Json& parent, const char* key) {
    const Json& value = parent.at(key);
    if (!value.is_object()) fail(codes::kGoldenDamaged, fmt::format("\"{}\" is not an object", key));
    return value;
}

std::vector<double> read_numbers(const Json& value) {
    if (!value.is_array()) return {number_in(value, -1e300, 1e300)};
    std::vector<double> numbers;
    for (const Json& item : value) numbers.push_back(number_in(item, -1e300, 1e300));
    return numbers;
}

std::uint64_t read_count(const Json& value) {
    return static_cast<std::uint64_t>(number_in(value, 0, 0x1p53));
}

Field read_field(const Json& json) {
    Field field;
    std::vector<double> spreads = read_numbers(json.value("spread", Json(0)));
    const std::vector<double> means = read_numbers(json.at("mean"));
    spreads.resize(means.size());
    for (std::size_t i = 0; i < means.size(); ++i) field.axes.push_back({means[i], spreads[i]});
    field.not_finite = read_count(json.value("notFinite", Json(0)));
    return field;
}

EmitterRecord read_emitter(const std::string& path, const Json& json) {
    const Json& emits = json.at("emitsFor");
    EmitterRecord emitter{path, json.value("id", ""), emits == kEndlessWord ? kEndless : emits.get<double>(),
                          json.value("lastChangeAt", 0.0)};
    emitter.motion = {read_count(json.at("born")), read_count(json.at("mostAlive")),
                      read_count(json.at("firstStep")), read_count(json.at("lastStep"))};
    emitter.motion.trace = json.at("trace").get<std::string>();
    for (const auto& item : object_at(json, "particles").items())
        emitter.motion.fields[item.key()] = read_field(item.value());
    for (const auto& item : object_at(json, "look").items()) {
        if (item.value().is_string()) {
            emitter.appearance.settings[item.key()] = item.value().get<std::string>();
        } else {
            emitter.appearance.levels[item.key()] = read_numbers(item.value());
        }
    }
    emitter.source_hash = json.value("source", "");
    return emitter;
}

std::vector<Shot> read_shots(const Json& pictures) {
    std::vector<Shot> shots;
    for (const auto& item : pictures.items())
        shots.push_back({read_step(Json::parse(item.key()), 0), read_camera(item.value())});
    // A formatter may have sorted the keys as text.
    std::sort(shots.begin(), shots.end(), [](const Shot& a, const Shot& b) { return a.step < b.step; });
    if (shots.empty()) fail(codes::kGoldenDamaged, "it has no pictures");
    return shots;
}

Camera read_chosen_camera(const Json& json) {
    constexpr std::array<std::string_view, 7> kKeys{"position", "lookAt",      "fov",       "near",
                                                    "far",      "orthoHeight", "flatHeight"};
    for (auto member = json.begin(); json.is_object() && member != json.end(); ++member) {
        if (std::find(kKeys.begin(), kKeys.end(), member.key()) != kKeys.end()) continue;
        fail(codes::kGoldenDamaged, fmt::format("a camera has no \"{}\"{}", clip(member.key()),
                                                did_you_mean(closest_name(member.key(), kKeys))));
    }
    const Camera camera = read_camera(json);
    check_view(camera, std::nullopt, 1);
    return camera;
}

std::vector<std::uint64_t> read_chosen_steps(const Json& json) {
    if (!json.is_array()) fail(codes::kGoldenDamaged, quote(json) + " is not a list of steps, or \"auto\"");
    std::set<std::uint64_t> steps;
    for (const Json& step : json) steps.insert(read_step(step, 0));
    return {steps.begin(), steps.end()};
}

}  // namespace

std::string golden_text(const Golden& golden) {
    const Choices& choices = golden.choices;
    Json json = {{"goldenVersion", kGoldenVersion},
                 {"seed", golden.seed},
                 {"dt", golden.dt},
                 {"width", choices.size.width},
                 {"height", choices.size.height},
                 {"camera", choices.camera ? camera_json(*choices.camera) : Json(kAutomatic)},
                 {"steps", choices.steps.empty() ? Json(kAutomatic) : Json(choices.steps)},
                 {"browser", golden.browser},
                 {"stepsRun", golden.steps},
                 {"hasEnded", golden.has_ended},
                 {"emitters", Json::object()},
                 {"pictures", Json::object()},
                 {"assets", Json::object()}};
    for (const EmitterRecord& emitter : golden.emitters)
        json["emitters"][emitter.path] = emitter_json(emitter);
    for (const Shot& shot : golden.shots)
        json["pictures"][std::to_string(shot.step)] = camera_json(shot.camera);
    for (const auto& [ref, contents] : golden.assets) json["assets"][ref] = contents;
    std::string text;
    append_lines(json, {}, 0, text);
    return text + '\n';
}

Choices read_choices(const Json& json, const Limits& limits) {
    Choices choices;
    if (json.contains("width") || json.contains("height")) choices.size = read_size(json, limits);
    if (json.contains("camera") && json["camera"] != kAutomatic)
        choices.camera = read_chosen_camera(json["camera"]);
    if (json.contains("steps") && json["steps"] != kAutomatic)
        choices.steps = read_chosen_steps(json["steps"]);
    return choices;
}

Golden read_golden(const Json& json, const Limits& limits) {
    Golden golden{read_seed(json),
                  read_dt(json),
                  read_choices(json, limits),
                  json.at("browser"),
                  read_step(json.at("stepsRun"), 0),
                  json.at("hasEnded"),
                  read_shots(object_at(json, "pictures"))};
    for (const auto& item : object_at(json, "emitters").items())
        golden.emitters.push_back(read_emitter(item.key(), item.value()));
    for (const auto& item : object_at(json, "assets").items())
        golden.assets[item.key()] = item.value().get<std::string>();
    return golden;
}

}  // namespace nebula::golden
