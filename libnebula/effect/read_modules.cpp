#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "libnebula/core/json_writer.hpp"
#include "libnebula/effect/module_readers.hpp"

namespace nebula::modules {
namespace {

using namespace contracts;

constexpr double kMostCount = 2e9;

class JsonSettings : public ModuleSettings {
public:
    explicit JsonSettings(const Fields& item) : object_(*item.json()), pointer_(item.pointer()) {}

    double number(std::string_view key, std::optional<double> fallback) const override {
        return read(key, fallback, &Json::is_number, "a number");
    }
    std::string text(std::string_view key, std::optional<std::string> fallback) const override {
        return read(key, fallback, &Json::is_string, "text");
    }
    std::string json() const override { return write_json(object_, kCompactJson); }

private:
    template <typename T>
    T read(std::string_view key, const std::optional<T>& fallback, bool (Json::*has_type)() const noexcept,
           std::string_view expected) const {
        const Json* value = find_member(&object_, key);
        if ((value == nullptr || value->is_null()) && fallback) return *fallback;
        if (value == nullptr) fail(codes::kMissingField, fmt::format("\"{}\" is missing", key), {}, pointer_);
        if (!(value->*has_type)())
            throw Error(wrong_type(*value, key, expected, child_pointer(pointer_, key)));
        return value->get<T>();
    }

    Json object_;
    std::string pointer_;
};

template <typename Module>
std::optional<Custom<Module>> find_custom(const Fields& item, std::span<const Type* const> built_in,
                                          const ModuleRegistry::Factories<Module>& factories) {
    const Json* type = item.raw("type");
    if (type == nullptr || !type->is_string() || type_named(type, built_in) != nullptr) return std::nullopt;
    const auto factory = factories.find(type->get_ref<const std::string&>());
    if (factory == factories.end()) return std::nullopt;
    return Custom<Module>{[make = factory->second, settings = JsonSettings(item)] { return make(settings); }};
}

BurstSpawn read_burst(const Fields& fields) {
    BurstSpawn burst{{}, fields.boolean("loop")};
    for (const Fields& entry : fields.items("schedule", kBurstEntry))
        burst.schedule.push_back({entry.number("time"), entry.whole_number("count", 0, kMostCount)});
    return burst;
}

Spawner read_spawner(const Fields& item, const ModuleRegistry& registry) {
    // Only the fields that every spawn module has.
    static constexpr Type kAnySpawner{"", kRateSpawn.fields.subspan(1), "", true};
    Spawner spawner{.pointer = item.pointer()};
    if (auto custom = find_custom(item, kSpawnModules, registry.spawn)) {
        spawner.timing = std::move(*custom);
    } else if (const Type* type = item.type("type", kSpawnModules, "spawn module"); type == &kRateSpawn) {
        spawner.timing = RateSpawn{read_range(item.as(*type), "rate")};
    } else if (type != nullptr) {
        spawner.timing = read_burst(item.as(*type));
    }
    if (item.json() != nullptr) spawner.newborn = read_newborn(item.as(kAnySpawner));
    return spawner;
}

Rule read_rule(const Fields& of) {
    const Type* type = &of.type();
    const auto centre = [&] { return Point{of.number("x"), of.number("y")}; };
    if (type == &kApplyForce) return ApplyForce{{of.number("ax"), of.number("ay")}};
    if (type == &kDrag) return Drag{of.number("drag")};
    if (type == &kColorOverLifetime) return ColorOverLifetime{read_gradient(of)};
    if (type == &kScaleOverLifetime) return ScaleOverLifetime{read_curve(of)};
    if (type == &kRotateOverLifetime) return RotateOverLifetime{of.number("angularAcceleration")};
    if (type == &kAlphaFadeOverLifetime) return AlphaFadeOverLifetime{read_curve(of)};
    if (type == &kVelocityOverLifetime) return VelocityOverLifetime{read_curve(of)};
    if (type == &kAttractToPoint)
        return AttractToPoint{centre(), of.number("strength"), of.number("falloff")};
    if (type == &kRepelFromPoint) return RepelFromPoint{centre(), of.number("strength"), of.number("radius")};
    if (type == &kOrbitalForce) return OrbitalForce{centre(), of.number("angularSpeed")};
    if (type == &kTurbulence)
        return Turbulence{of.number("strength"), of.number("frequency"), of.number("timeScale")};
    const double least = of.number("minSpeed");
    return ColorOverSpeed{read_gradient(of), least, std::max(1e-5, of.number("maxSpeed") - least)};
}

// Each run starts afresh and takes no time, so a burst gives what is due at once. Any other spawner gives
// one.
double births_in_one_run(const Spawner& spawner, Diagnostics& found) {
    const auto* burst = std::get_if<BurstSpawn>(&spawner.timing);
    if (burst == nullptr) return 1;
    double births = 0;
    for (std::size_t i = 0; i < burst->schedule.size(); ++i) {
        if (burst->schedule[i].time > 0) {
            found.push_back(diagnose(codes::kNeverEmits,
                                     "a death takes no time, so its schedule never gets this far",
                                     "set the time to 0", child_pointer(spawner.pointer + "/schedule", i)));
            break;
        }
        births += burst->schedule[i].count;
    }
    return births;
}

SpawnOnDeath read_spawn_on_death(const Fields& fields, const ModuleRegistry& registry) {
    Spawner spawner = read_spawner(fields.object("spawner", kTyped), registry);
    const double births =
        births_in_one_run(spawner, fields.found()) * fields.whole_number("count", 0, kMostCount);
    return {fields.text("target"), std::move(spawner), births, fields.pointer("target")};
}

}  // namespace

void read_emitter(const Fields& fields, const AssetUses& assets, const ModuleRegistry& registry,
                  EmitterSpec& spec) {
    ModulesSpec& emitter = *(spec.modules = std::make_shared<ModulesSpec>());
    emitter.capacity = static_cast<std::size_t>(fields.whole_number("capacity", 1, kMostCount));
    emitter.atlas = read_atlas(fields, assets, spec.sprite);
    emitter.blend_mode = kModuleBlendModes.at(fields.choice("blendMode"));
    spec.sprite.material = plain_material(emitter.blend_mode);
    for (const Fields& item : fields.items("spawn", kTyped))
        emitter.spawn.push_back(read_spawner(item, registry));
    for (const Fields& item : fields.items("update", kTyped)) {
        if (auto custom = find_custom(item, kUpdateModules, registry.update)) {
            emitter.update.emplace_back(std::move(*custom));
        } else if (const Type* type = item.type("type", kUpdateModules, "update module")) {
            emitter.update.emplace_back(read_rule(item.as(*type)));
        }
    }
    for (const Fields& item : fields.items("death", kTyped)) {
        if (auto custom = find_custom(item, kDeathModules, registry.death)) {
            emitter.death.emplace_back(std::move(*custom));
        } else if (const Type* type = item.type("type", kDeathModules, "death module")) {
            emitter.death.emplace_back(read_spawn_on_death(item.as(*type), registry));
        }
    }
}

}  // namespace nebula::modules
