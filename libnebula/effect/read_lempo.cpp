#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "libnebula/core/json_writer.hpp"
#include "libnebula/core/text.hpp"
#include "libnebula/effect/lempo.hpp"
#include "libnebula/effect/readers.hpp"

namespace nebula {
namespace {

using namespace contracts;
using namespace lempo;

constexpr double kLargestPool = 4000;

// Lempo ignores the case of these names, and what stands between their words.
std::string folded(const Fields& fields, std::string_view name) {
    std::string text = to_lower(fields.text(name));
    std::erase_if(text, [](char c) { return !is_letter(c); });
    return text;
}

// Lempo says nothing of a name that it does not know, and takes `instead`.
void warn_if_unknown(const Fields& fields, std::string_view name, std::span<const std::string_view> known,
                     std::string_view instead) {
    const std::string text = folded(fields, name);
    if (text.empty() || std::find(known.begin(), known.end(), text) != known.end()) return;
    fields.report(codes::kUnknownName, name,
                  fmt::format("Lempo has no {} {}, and takes {}{}", name, quote(*fields.raw(name)), instead,
                              did_you_mean(closest_name(text, known))));
}

Mode read_mode(const Fields& source) {
    warn_if_unknown(source, "mode", split("infinite burst oneshot oneoff finite reservoir", ' '), "Infinite");
    const std::string mode = folded(source, "mode");
    if (mode == "burst") return Mode::burst;
    const bool is_finite = mode == "oneshot" || mode == "oneoff" || mode == "finite" || mode == "reservoir";
    return is_finite ? Mode::one_shot : Mode::infinite;
}

double number_or(const Fields& fields, std::string_view name, std::string_view otherwise) {
    return fields.number(fields.is_set(name) ? name : otherwise);
}

lempo::Zone read_lempo_zone(const Fields& zone) {
    using enum lempo::Zone::Kind;
    warn_if_unknown(zone, "shape", split("circle sphere rectangle box line point", ' '), "a point");
    const std::string shape = zone.is_set("shape") ? folded(zone, "shape") : "circle";
    const auto kind = shape == "circle" || shape == "sphere"   ? round
                      : shape == "rectangle" || shape == "box" ? box
                      : shape == "line"                        ? line
                                                               : point;
    return {kind,
            folded(zone, "mode") == "edge",
            zone.number("radius"),
            zone.number("length"),
            number_or(zone, "rotation", "rotationZ"),
            zone.vector("width", "height", "depth")};
}

Forces read_forces(const Fields& source) {
    const Fields fields = source.object("fields", kLempoFields);
    const Fields turbulence = fields.object("turbulence", kLempoTurbulence);
    const Fields attractor = fields.object("attractor", kLempoAttractor);
    const Fields collision = fields.object("collision", kLempoCollision);
    return {source.object("gravity", kVector).vector(),
            turbulence.number("amount"),
            turbulence.number("scale"),
            turbulence.number("speed"),
            fields.object("vortex", kLempoVortex).number("strength"),
            attractor.vector(),
            attractor.number("strength"),
            attractor.number("radius"),
            collision.is_set("planeY") ? std::optional(collision.number("planeY")) : std::nullopt,
            collision.number("bounce"),
            collision.number("friction")};
}

// An empty shape is that of the state before, and an unknown one is `usual`.
Shape read_shape(const Fields& state, Shape previous, Shape usual) {
    warn_if_unknown(state, "shape", kLempoShapes, "a circle");
    const std::string name = to_lower(state.text("shape"));
    const auto* known = std::find(kLempoShapes.begin(), kLempoShapes.end(), name);
    if (known != kLempoShapes.end()) return static_cast<Shape>(known - kLempoShapes.begin());
    return name.empty() ? previous : usual;
}

std::array<double, 3> read_colour(const Fields& look) {
    const std::string text = look.text("color");
    const std::string_view digits = std::string_view(text).substr(text.starts_with('#') ? 1 : 0);
    const bool is_hex = std::all_of(digits.begin(), digits.end(), [](char c) { return hex_value(c) >= 0; });
    if (!text.empty() && !(is_hex && (digits.size() == 3 || digits.size() == 6)))
        look.report(codes::kColourMisread, "color",
                    fmt::format("Lempo reads only #rgb and #rrggbb, so \"{}\" comes out wrong", clip(text)));
    return parse_colour(text);
}

State read_state(const Fields& fields, Shape shape, const Json* images) {
    const Fields look = fields.object("appearance", kLempoAppearance);
    const Fields movement = fields.object("movement", kLempoMovement);
    State state{std::max(fields.number("duration"), 1e-6),
                shape,
                static_cast<lempo::Easing>(fields.choice("easing")),
                look.number("size"),
                number_or(look, "sizeMax", "size"),
                read_colour(look),
                look.number("opacity"),
                movement.number("minSpeed"),
                number_or(movement, "maxSpeed", "minSpeed")};
    const std::span<const Json> names = fields.list("customShapeRefs");
    if (shape == Shape::custom && !names.empty() && names[0].is_string()) {
        state.image = asset_in(find_member(images, names[0].get_ref<const std::string&>()));
        state.image_pointer = fields.pointer("customShapeRefs") + "/0";
    }
    return state;
}

lempo::Timeline read_timeline(const Fields& file, Shape usual, const Json* images) {
    lempo::Timeline timeline{{}, 0};
    for (const Fields& state : file.items("states", kLempoState)) {
        const Shape previous = timeline.states.empty() ? usual : timeline.states.back().shape;
        if (!timeline.states.empty()) timeline.seconds += timeline.states.back().duration;
        timeline.states.push_back(read_state(state, read_shape(state, previous, usual), images));
    }
    timeline.seconds = std::max(timeline.seconds, 0.1);
    return timeline;
}

// One warning for all of it, at the first.
void warn_of_undrawn(const Fields& file, const Fields& source, const lempo::Timeline& timeline,
                     const std::vector<std::string>& of_trail, bool draws_states) {
    std::vector<std::string> things;
    std::string pointer;
    const auto note = [&](bool applies, const std::string& thing, const std::string& at) {
        if (!applies || std::find(things.begin(), things.end(), thing) != things.end()) return;
        if (things.empty()) pointer = at;
        things.push_back(thing);
    };
    for (std::size_t i = 0; draws_states && i < timeline.states.size(); ++i) {
        const State& state = timeline.states[i];
        const std::string at = child_pointer(file.pointer("states"), i) + "/shape";
        note(state.shape >= Shape::sphere && state.shape <= Shape::torus,
             "solids are drawn as their flat outlines", at);
        note(state.shape == Shape::custom && state.image_pointer.empty(),
             "a 3D model is drawn as a hollow square", at);
    }
    const Fields material = source.object("material", kLempoMaterial);
    const auto is_on = [&](const char* name) {
        return is_truthy(find_member(material.raw(name), "enabled"));
    };
    note(is_on("softParticles"), "soft particles have hard edges", material.pointer("softParticles"));
    note(is_truthy(material.raw("texture")) || is_on("flipbook") || is_on("uvScroll"),
         "the material's texture is left out, as in Lempo's browser engine", material.pointer());
    for (const std::string& thing : of_trail) note(true, thing, source.pointer("trails"));
    if (!things.empty())
        file.found().push_back(diagnose(
            codes::kNotDrawn, "the file keeps more than is drawn: " + join(things, "; "), {}, pointer));
}

Outlook outlook_of(const LempoSpec& lempo) {
    const bool has_stock = lempo.mode == Mode::infinite || lempo.reservoir > 0;
    Outlook outlook{.emits = lempo.capacity > 0 && has_stock && (lempo.mode == Mode::burst || lempo.flow > 0),
                    .longest_life = 1.1 * lempo.timeline.seconds};
    if (!outlook.emits || lempo.mode == Mode::burst) return outlook;
    outlook.longest_gap = 1 / lempo.flow;
    outlook.emit_seconds = lempo.mode == Mode::infinite ? kEndless : std::ceil(lempo.reservoir) / lempo.flow;
    return outlook;
}

}  // namespace

void read_lempo(const Fields& emitter, EmitterSpec& spec) {
    const Fields file = emitter.object("effect", kLempoFile);
    const Fields source = file.object("emitter", kLempoSource);
    const Fields cone = source.object("propagationCone", kLempoCone);
    const bool is_3d = kLempoTypes.at(file.choice("type")) == "3d";
    spec.position = emitter.object("position", kVector).vector();
    spec.lempo = std::make_shared<LempoSpec>(LempoSpec{
        is_3d, read_mode(source), source.number("flow"), source.number("reservoir"),
        static_cast<std::size_t>(std::ceil(std::clamp(source.number("maxParticles"), 0.0, kLargestPool))),
        is_truthy(source.raw("reverse")),
        static_cast<std::uint32_t>(to_int32(std::floor(source.number("seed")))),
        read_lempo_zone(source.object("emissionZone", kLempoZone)),
        number_or(cone, "direction", "directionZ"), cone.number("directionY"), cone.number("spread"),
        read_forces(source),
        read_timeline(file, is_3d ? Shape::sphere : Shape::circle, emitter.raw("images"))});
    spec.is_flat = !is_3d;
    spec.outlook = outlook_of(*spec.lempo);
    spec.sprite.material = plain_material(kLempoBlendModes.at(source.choice("blendingMode")));
    const std::vector<std::string> of_trail = read_lempo_trail(source.object("trails", kLempoTrails), spec);
    warn_of_undrawn(file, source, spec.lempo->timeline, of_trail, spec.draws_sprites);
}

}  // namespace nebula
