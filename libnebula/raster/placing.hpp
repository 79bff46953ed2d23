#pragma once

#include <variant>
#include <vector>

#include "libnebula/draw/draw_items.hpp"
#include "libnebula/draw/view.hpp"

namespace nebula {

// A thing that the camera sees.
struct Placed {
    bool is_strip() const { return std::holds_alternative<const Strip*>(item); }

    std::variant<const Sprite*, const Point*, const Strip*> item;
    const Material* material;
    const DrawOrder* order;
    double sort_key;
    // Not of a strip.
    View::Point centre{};
    double side = 0;  // in pixels
};

// In the order in which three.js draws them.
std::vector<Placed> place_in_view(const DrawItems& items, const View& view);

}  // namespace nebula
