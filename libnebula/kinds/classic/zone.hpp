#pragma once

#include <string>
#include <vector>

#include "libnebula/effect/fields.hpp"
#include "libnebula/sim/program.hpp"

namespace nebula::classic {

enum class ZoneKind { box, line, mesh, point, sphere, ring, disc, cone, cylinder };

struct Zone {
    ZoneKind kind = ZoneKind::point;
    Vec3 origin;  // the centre, a cone's apex or a line's start
    Vec3 extent;  // a box's size or a line's end
    double radius = 0;
    double inner_radius = 0;
    double height = 0;
    std::vector<Vec3> vertices;
};

// `owner` has the zoneType. The values of `arguments`, an object or a list, are the zone's arguments.
Zone read_zone(const Fields& owner, const Json* arguments, const std::string& arguments_pointer);

// Gives each newborn a position in the zone, which must outlive the result.
SpawnModule place_in(const Zone& zone);

// What a CrossZone does at a zone's edge.
enum class Crossing { dead, bound, cross, none };

Crossing read_crossing(const Fields& cross_zone);
// Any other pair does nothing in the browser.
bool supports(ZoneKind zone, Crossing crossing);

}  // namespace nebula::classic
