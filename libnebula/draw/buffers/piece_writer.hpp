#pragma once

#include <vector>

#include "libnebula/draw/buffers/piece.hpp"
#include "libnebula/draw/buffers/stage.hpp"
#include "libnebula/draw/draw_items.hpp"
#include "libnebula/draw/view.hpp"

namespace nebula {

// Writes the sprites and strips of one system after another as records, in the order in which they come.
class PieceWriter final : public SpriteSink {
public:
    void begin(const Camera& camera);
    // Gives the items to paint the next system into. `is_flat` is its scene's.
    DrawItems& begin_system(const Staging& staging, const Rgb& tint, bool is_flat);
    void finish_system();

    std::span<const Piece> pieces() const { return pieces_; }
    // The caller may change the records. Its span stays valid if another system is added, since the writer
    // then goes on in a copy.
    std::span<DrawRecord> lend_records() {
        are_records_lent_ = true;
        return {records_.data(), written_};
    }
    // For a sprite's record, or the first of a strip: its View::sort_key(), and its DrawOrder::object.
    double depth_of(std::size_t record) const { return depths_[record]; }
    double object_of(std::size_t record) const { return objects_[record]; }
    // Sorted sprites never hide one another, so depth matters only once an opaque one or a strip writes it.
    bool needs_depth() const { return needs_depth_; }

private:
    void take(const SpriteBatch& sprites) override;
    // These two make pieces of the records that have just been written for a batch. The second closes the
    // gaps of sprites that are not drawn.
    void keep_all(const SpriteBatch& sprites);
    void keep_drawn(const SpriteBatch& sprites);
    // Keeps the next `count` records, which are of the batch's sprites from `first` on and share a texture.
    void keep(const SpriteBatch& sprites, std::size_t first, std::size_t count);
    void write_strip(const Strip& strip, std::span<CrossSection> sections);
    void make_room(std::size_t records);

    View view_{Camera(), {1, 1}};
    Vec3 back_;  // from what is seen towards the eye
    std::vector<Piece> pieces_;
    // These only grow, and are in use as far as `written_`.
    std::vector<DrawRecord> records_;
    std::vector<double> depths_, objects_;
    std::uint32_t written_ = 0;
    bool needs_depth_ = false;
    bool are_records_lent_ = false;
    std::vector<DrawRecord> lent_records_;  // keeps lent records alive while `records_` is a copy

    // Of the system that is being added.
    DrawItems items_;
    Stage stage_;
    Tinter tinter_;
    bool is_flat_ = false;
    double first_object_ = 0;
};

}  // namespace nebula
