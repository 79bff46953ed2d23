#include <nlohmann/json.hpp>

#include <utility>

#include "libnebula/kinds/classic/zone.hpp"
#include "libnebula/kinds/parts.hpp"

namespace nebula::classic {
namespace {

struct Argument {
    std::string key;
    const Json* value;
};

class Arguments {
public:
    Arguments(const Fields& owner, const Json& values, std::string pointer, const contracts::Type& type)
        : browser_(owner.browser()), found_(owner.found()), pointer_(std::move(pointer)), type_(type) {
        for (const std::string& key : zone_keys(values, &values == owner.json())) {
            if (all_.size() == type.fields.size()) break;
            all_.push_back({key, values.is_array() ? &values[all_.size()] : find_member(&values, key)});
        }
    }

    const Browser& browser() const { return browser_; }
    std::size_t size() const { return all_.size(); }

    // A stray isEnabled counts as 1 or 0, as it does in the browser.
    double number(std::size_t index) const {
        if (index >= all_.size()) return type_.fields[index].fallback;
        const auto& [key, value] = all_[index];
        if (value->is_number()) return value->get<double>();
        if (!value->is_boolean() && !value->is_null()) {
            found_.push_back(wrong_type(*value, key, "a number", child_pointer(pointer_, key)));
        }
        return is_truthy(value) ? 1 : 0;
    }

    Vec3 vector(std::size_t first) const { return {number(first), number(first + 1), number(first + 2)}; }

    double only_size() const {
        constexpr double kDefaultSize = 100;
        const double size = all_.empty() ? 0 : number(0);
        return size != 0 ? size : kDefaultSize;
    }

    std::vector<Vec3> vertices() const {
        const Json* bounds = all_.empty() ? nullptr : all_[0].value;
        const Json* list = find_member(geometry_of(bounds), "vertices");
        if (list == nullptr || !list->is_array() || list->empty()) {
            found_.push_back(diagnose(
                codes::kMissingField, "this MeshZone has no vertices for three-nebula to use",
                R"(make its first value {"type": "Geometry", "vertices": [{"x": 0, "y": 0, "z": 0}]})",
                pointer_));
            return {};
        }
        const std::string pointer = child_pointer(pointer_, all_[0].key) +
                                    (geometry_of(bounds) == bounds ? "/vertices" : "/geometry/vertices");
        const double scale = number(1);
        std::vector<Vec3> points;
        for (const Json& item : *list) {
            const Fields vertex(&item, child_pointer(pointer, points.size()), contracts::kVector, found_);
            const auto axis = [&](const char* name) {
                return vertex.raw(name) != nullptr ? vertex.number(name) : NAN;
            };
            points.push_back(Vec3{axis("x"), axis("y"), axis("z")} * scale);
        }
        return points;
    }

private:
    static const Json* geometry_of(const Json* bounds) {
        const Json* geometry = find_member(bounds, "geometry");
        const Json* type = find_member(bounds, "type");
        if (!is_truthy(geometry)) geometry = type != nullptr && *type == "Geometry" ? bounds : nullptr;
        return is_truthy(find_member(geometry, "isBufferGeometry")) ? nullptr : geometry;
    }

    Browser browser_;
    Diagnostics& found_;
    std::string pointer_;
    const contracts::Type& type_;
    std::vector<Argument> all_;
};

Vec3 all_axes(double value) {
    return {value, value, value};
}

Zone read_box(const Arguments& given) {
    if (given.size() <= 1) return {ZoneKind::box, {}, all_axes(given.only_size())};
    if (given.size() <= 3) return {ZoneKind::box, {}, given.vector(0)};
    return {ZoneKind::box, given.vector(0), given.vector(3)};
}

Zone read_line(const Arguments& given) {
    return {ZoneKind::line, given.vector(0), given.vector(3)};
}

Zone read_mesh(const Arguments& given) {
    return {.kind = ZoneKind::mesh, .vertices = given.vertices()};
}

Zone read_point(const Arguments& given) {
    return {ZoneKind::point, all_axes(given.number(0))};
}

Zone read_sphere(const Arguments& given) {
    if (given.size() <= 1) return {.kind = ZoneKind::sphere, .radius = given.only_size()};
    const Vec3 centre = given.vector(0);
    return {.kind = ZoneKind::sphere,
            .origin = given.browser().has(Trait::places_spheres) ? centre : all_axes(centre.x),
            .radius = given.number(3)};
}

Zone read_ring(const Arguments& given) {
    return {.kind = ZoneKind::ring,
            .origin = given.vector(0),
            .radius = given.number(4),
            .inner_radius = given.number(3)};
}

Zone read_disc(const Arguments& given) {
    return {.kind = ZoneKind::disc, .origin = given.vector(0), .radius = given.number(3)};
}

template <ZoneKind Solid>
Zone read_upright(const Arguments& given) {
    return {.kind = Solid, .origin = given.vector(0), .radius = given.number(3), .height = given.number(4)};
}

constexpr TypeReader<Zone(const Arguments&)> kZoneReaders[] = {
    {&contracts::kBoxZone, read_box},
    {&contracts::kLineZone, read_line},
    {&contracts::kMeshZone, read_mesh},
    {&contracts::kPointZone, read_point},
    {&contracts::kSphereZone, read_sphere},
    {&contracts::kRingZone, read_ring},
    {&contracts::kDiscZone, read_disc},
    {&contracts::kConeZone, read_upright<ZoneKind::cone>},
    {&contracts::kCylinderZone, read_upright<ZoneKind::cylinder>},
};

}  // namespace

Zone read_zone(const Fields& owner, const Json* arguments, const std::string& arguments_pointer) {
    const contracts::Type* type = owner.type("zoneType", contracts::kZones, "zone");
    if (type == nullptr || arguments == nullptr) return {};
    owner.require_known(*type, arguments_pointer);
    if (!arguments->is_structured()) {
        owner.found().push_back(wrong_type(*arguments, "zoneParams", "an object", arguments_pointer));
        return {};
    }
    return reader_for(*type, kZoneReaders)(Arguments(owner, *arguments, arguments_pointer, *type));
}

}  // namespace nebula::classic
