#pragma once

#include <optional>
#include <vector>

#include "libnebula/draw/buffers/piece.hpp"
#include "libnebula/draw/draw_items.hpp"
#include "libnebula/draw/view.hpp"

namespace nebula {

// Writes the sprites and strips of one system after another as records, in the order in which they come.
class PieceWriter {
public:
    void begin(const Camera& camera);
    // The items are left changed. `is_flat` is the scene's.
    void add(DrawItems& items, const Staging& staging, bool is_flat);

    std::span<const Piece> pieces() const { return pieces_; }
    std::span<const DrawRecord> records() const { return records_; }
    // Sorted sprites never hide one another, so depth matters only once an opaque one or a strip writes it.
    bool needs_depth() const { return needs_depth_; }

private:
    void add_sprites(std::span<const Sprite> sprites);
    void add_strip(const Strip& strip, std::span<const CrossSection> sections, bool is_flat);

    View view_{Camera(), {1, 1}};
    Vec3 back_;  // from what is seen towards the eye
    std::vector<Piece> pieces_;
    std::vector<DrawRecord> records_;
    double first_object_ = 0;  // of the system that is being added
    bool needs_depth_ = false;
};

}  // namespace nebula
