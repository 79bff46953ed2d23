#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "libnebula/codecs/image_decoder.hpp"
#include "libnebula/core/json_writer.hpp"
#include "libnebula/kinds/modules/spec.hpp"

namespace nebula::modules {
namespace {

std::optional<Size> size_of_texture(const Fields& emitter, const AssetUses& assets,
                                    const SpriteSpec& sprite) {
    if (!is_truthy(emitter.raw("texture"))) return Size{1, 1};
    try {
        const auto use = sprite.texture ? assets.find(*sprite.texture) : assets.end();
        return use != assets.end() ? std::optional(measure_image(use->second.asset.bytes())) : std::nullopt;
    } catch (const Error&) {
        return std::nullopt;
    }
}

// [x, y, width, height], or TexturePacker's {"frame": {"x", "y", "w", "h"}}.
std::optional<Region> to_frame(const Json& entry) {
    std::array<std::uint32_t, 4> sides{};
    if (entry.is_array() && entry.size() != sides.size()) return std::nullopt;
    for (std::size_t i = 0; i < sides.size(); ++i) {
        const auto side = as_count(entry.is_array() ? &entry[i]
                                                    : find_member(find_member(&entry, "frame"),
                                                                  std::string_view("xywh").substr(i, 1)));
        if (!side || *side > INT32_MAX) return std::nullopt;
        sides[i] = static_cast<std::uint32_t>(*side);
    }
    return Region{sides[0], sides[1], sides[2], sides[3]};
}

// Empty when nothing is.
std::string what_is_wrong(const Json& entry, const std::optional<Region>& frame,
                          const std::optional<Size>& size) {
    if (!frame)
        return fmt::format("{} is not [x, y, width, height] in whole pixels, 0 or more", quote(entry));
    if (frame->width == 0 || frame->height == 0) return "this frame is empty";
    if (is_truthy(find_member(&entry, "rotated")))
        return "this frame is rotated; pack the sheet without rotation";
    if (!size || (frame->x + frame->width <= size->width && frame->y + frame->height <= size->height))
        return {};
    return fmt::format("this frame reaches {}x{}, and the texture is {}x{}", frame->x + frame->width,
                       frame->y + frame->height, size->width, size->height);
}

void read_frames(const Fields& emitter, FrameSheet& sheet) {
    if (!emitter.is_set("frames")) return;
    const Json* in_sheet = find_member(emitter.raw("frames"), "frames");
    const Json& entries = in_sheet != nullptr ? *in_sheet : *emitter.raw("frames");
    const std::string pointer = emitter.pointer("frames") + (in_sheet != nullptr ? "/frames" : "");
    if (!entries.is_structured()) {
        emitter.found().push_back(
            diagnose(codes::kBadFrame, fmt::format("frames is {}", kind_of(entries)),
                     "write a list of [x, y, width, height], or paste in the JSON of the sheet", pointer));
        return;
    }
    for (const auto& entry : entries.items()) {
        const std::optional<Region> frame = to_frame(entry.value());
        const std::string fault = what_is_wrong(entry.value(), frame, sheet.texture_size);
        if (fault.empty()) sheet.frames.push_back(*frame);
        if (!fault.empty())
            emitter.found().push_back(
                diagnose(codes::kBadFrame, fault, {}, child_pointer(pointer, entry.key())));
    }
}

}  // namespace

FrameSheet read_sheet(const Fields& emitter, const AssetUses& assets, SpriteSpec& sprite) {
    sprite.texture = asset_in(emitter.raw("texture"));
    sprite.pointer = emitter.pointer("texture");
    FrameSheet sheet{size_of_texture(emitter, assets, sprite)};
    read_frames(emitter, sheet);
    const std::vector<double> size = numbers_in(emitter.raw("size"));
    sheet.sizes_by_frame = emitter.is_set("size") && *emitter.raw("size") == "frame";
    if (size.size() == 2) sheet.sprite_size = Vec2{size[0], size[1]};
    if (emitter.is_set("size") && !sheet.sizes_by_frame && !sheet.sprite_size)
        emitter.report_type("size", "[width, height] or \"frame\"");
    return sheet;
}

}  // namespace nebula::modules
