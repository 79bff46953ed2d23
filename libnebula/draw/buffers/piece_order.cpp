#include "libnebula/draw/buffers/piece_order.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <numeric>

#include "libnebula/core/arithmetic.hpp"

namespace nebula {
namespace {

constexpr std::uint32_t kOpaqueKey = 0;

// Each sprite takes a place of its own in the order, and a strip takes one as a whole.
std::size_t entries_of(const Piece& piece) {
    return piece.is_strip ? 1 : piece.count;
}

// The bits of a float, arranged so that the key falls as the depth rises. It comes after kOpaqueKey.
std::uint32_t key_by_depth(double depth) {
    const auto bits = std::bit_cast<std::uint32_t>(static_cast<float>(-depth) + 0.0F);
    return std::max(bits >> 31 != 0 ? ~bits : bits | 1U << 31, kOpaqueKey + 1);
}

std::uint32_t key_by_state(const Piece& piece) {
    const auto texture = static_cast<std::uint32_t>(reinterpret_cast<std::uintptr_t>(piece.texture));
    return texture >> 1 | (piece.material->tests_depth ? 1U << 31 : 0);
}

// For two with the same key, which are both opaque or both not.
bool is_drawn_before(const PieceWriter& written, PieceOrder::Entry a, PieceOrder::Entry b) {
    const auto rank_of = [&](PieceOrder::Entry entry) {
        const Piece& piece = written.pieces()[entry.piece];
        const double depth = written.depth_of(entry.first), object = written.object_of(entry.first);
        const bool is_opaque = !piece.material->is_transparent;
        return std::array<double, 4>{is_opaque ? piece.material_order.value_or(object) : 0,
                                     is_opaque ? depth : -depth, piece.first_object + object,
                                     static_cast<double>(entry.first)};
    };
    return rank_of(a) < rank_of(b);
}

}  // namespace

// The order is that of is_drawn_before() for transparent pieces. It is written out because this loop runs
// over every record of every frame, and calling that would build two ranks for each.
bool is_in_depth_order(const PieceWriter& written) {
    double last_depth = HUGE_VAL, last_object = 0;
    for (const Piece& piece : written.pieces()) {
        if (!piece.material->is_transparent) return false;
        for (std::size_t i = piece.first, end = i + entries_of(piece); i < end; ++i) {
            const double depth = written.depth_of(i), object = piece.first_object + written.object_of(i);
            if (!(depth < last_depth || (depth == last_depth && object >= last_object))) return false;
            last_depth = depth;
            last_object = object;
        }
    }
    return true;
}

// A radix sort, which is several times as fast as std::sort on ten thousand. It passes only over the bits in
// which the keys differ, and takes more of them at once when there are many entries.
void PieceOrder::sort_by_key() {
    std::uint32_t least = UINT32_MAX, most = 0;
    for (const Entry& entry : entries_) {
        least = std::min(least, entry.key);
        most = std::max(most, entry.key);
    }
    if (least >= most) return;
    const std::size_t bits = std::bit_width(most - least);
    const std::size_t widest = std::min<std::size_t>(std::bit_width(entries_.size()), kMostDigitBits);
    const std::size_t digit_bits = parts_in(bits, parts_in(bits, widest));
    for (std::size_t shift = 0; shift < bits; shift += digit_bits) sort_by_digit(least, shift, digit_bits);
}

void PieceOrder::sort_by_digit(std::uint32_t least_key, std::size_t shift, std::size_t bits) {
    const std::span starts(starts_.data(), std::size_t{1} << bits);
    const auto start_for = [=](const Entry& entry) -> std::uint32_t& {
        return starts[(entry.key - least_key) >> shift & (starts.size() - 1)];
    };
    std::fill(starts.begin(), starts.end(), 0);
    for (const Entry& entry : entries_) ++start_for(entry);
    std::exclusive_scan(starts.begin(), starts.end(), starts.begin(), 0U);
    spare_.resize(entries_.size());
    for (const Entry& entry : entries_) spare_[start_for(entry)++] = entry;
    entries_.swap(spare_);
}

std::span<const PieceOrder::Entry> PieceOrder::as_given(std::span<const Piece> pieces) {
    entries_.resize(pieces.size());
    for (std::uint32_t i = 0; i < entries_.size(); ++i)
        entries_[i] = {0, i, pieces[i].first, pieces[i].count};
    return entries_;
}

std::span<const PieceOrder::Entry> PieceOrder::by_state(std::span<const Piece> pieces) {
    as_given(pieces);
    for (Entry& entry : entries_) entry.key = key_by_state(pieces[entry.piece]);
    sort_by_key();
    return entries_;
}

std::span<const PieceOrder::Entry> PieceOrder::by_depth(const PieceWriter& written) {
    list_with_depths(written);
    sort_by_key();
    settle_ties(written);
    return entries_;
}

void PieceOrder::list_with_depths(const PieceWriter& written) {
    std::size_t count = 0;
    for (const Piece& piece : written.pieces()) count += entries_of(piece);
    entries_.resize(count);
    Entry* next = entries_.data();
    const std::span<const Piece> pieces = written.pieces();
    for (std::uint32_t i = 0; i < pieces.size(); ++i) {
        const bool is_opaque = !pieces[i].material->is_transparent;
        const std::uint32_t together = pieces[i].is_strip ? pieces[i].count : 1;
        for (std::size_t first = pieces[i].first, end = first + entries_of(pieces[i]); first < end; ++first) {
            const std::uint32_t key = is_opaque ? kOpaqueKey : key_by_depth(written.depth_of(first));
            *next++ = {key, i, static_cast<std::uint32_t>(first), together};
        }
    }
}

// A key has only the precision of a float, so those that tie are settled exactly.
void PieceOrder::settle_ties(const PieceWriter& written) {
    const auto ties = [](const Entry& a, const Entry& b) { return a.key == b.key; };
    const auto precedes = [&](Entry a, Entry b) { return is_drawn_before(written, a, b); };
    const auto end = entries_.end();
    for (auto first = std::adjacent_find(entries_.begin(), end, ties); first != end;) {
        const auto last = std::find_if(first, end, [&](const Entry& entry) { return !ties(entry, *first); });
        // A heap sort, which is a fifth of the code of std::sort.
        if (!std::is_sorted(first, last, precedes)) std::partial_sort(first, last, last, precedes);
        first = std::adjacent_find(last, end, ties);
    }
}

}  // namespace nebula
