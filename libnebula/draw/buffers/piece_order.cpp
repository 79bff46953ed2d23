#include "libnebula/draw/buffers/piece_order.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <numeric>

namespace nebula {
namespace {

// It falls as the depth rises. Opaque pieces have 0, and so come first.
std::uint32_t key_by_depth(const Piece& piece) {
    if (!piece.material->is_transparent) return 0;
    const auto bits = std::bit_cast<std::uint32_t>(static_cast<float>(-piece.depth) + 0.0F);
    return std::max(bits >> 31 != 0 ? ~bits : bits | 1U << 31, 1U);
}

std::uint32_t key_by_state(const Piece& piece) {
    const auto texture = static_cast<std::uint32_t>(reinterpret_cast<std::uintptr_t>(piece.texture));
    return texture >> 1 | (piece.material->tests_depth ? 1U << 31 : 0);
}

// For two with the same key, which are both opaque or both not.
bool is_drawn_before(const Piece& a, const Piece& b) {
    const bool is_opaque = !a.material->is_transparent;
    if (is_opaque && a.material_order != b.material_order) return a.material_order < b.material_order;
    if (a.depth != b.depth) return (a.depth < b.depth) == is_opaque;
    return a.object != b.object ? a.object < b.object : a.first < b.first;
}

}  // namespace

// A radix sort, which is several times as fast as std::sort on ten thousand.
void PieceOrder::sort_by_key() {
    spare_.resize(entries_.size());
    for (int shift = 0; shift < 32; shift += 8) {
        std::array<std::uint32_t, 256> starts{};
        for (const Entry& entry : entries_) ++starts[entry.key >> shift & 255];
        std::exclusive_scan(starts.begin(), starts.end(), starts.begin(), 0U);
        for (const Entry& entry : entries_) spare_[starts[entry.key >> shift & 255]++] = entry;
        entries_.swap(spare_);
    }
}

std::span<const PieceOrder::Entry> PieceOrder::as_given(std::span<const Piece> pieces) {
    entries_.resize(pieces.size());
    for (std::uint32_t i = 0; i < entries_.size(); ++i) entries_[i] = {0, i};
    return entries_;
}

std::span<const PieceOrder::Entry> PieceOrder::by_state(std::span<const Piece> pieces) {
    entries_.resize(pieces.size());
    for (std::uint32_t i = 0; i < entries_.size(); ++i) entries_[i] = {key_by_state(pieces[i]), i};
    sort_by_key();
    return entries_;
}

std::span<const PieceOrder::Entry> PieceOrder::by_depth(std::span<const Piece> pieces) {
    entries_.resize(pieces.size());
    for (std::uint32_t i = 0; i < entries_.size(); ++i) entries_[i] = {key_by_depth(pieces[i]), i};
    sort_by_key();

    // A key has only the precision of a float, so those that tie are settled exactly.
    const auto precedes = [&](Entry a, Entry b) { return is_drawn_before(pieces[a.piece], pieces[b.piece]); };
    for (auto first = entries_.begin(); first != entries_.end();) {
        const auto last =
            std::find_if(first, entries_.end(), [&](Entry entry) { return entry.key != first->key; });
        // A heap sort, which is a fifth of the code of std::sort.
        if (!std::is_sorted(first, last, precedes)) std::partial_sort(first, last, last, precedes);
        first = last;
    }
    return entries_;
}

}  // namespace nebula
