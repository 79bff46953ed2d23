// An element of no size stands at the pivot, and its ::before shows the frames.
#include <fmt/core.h>

#include <cmath>
#include <set>

#include "libnebula/atlas/engines.hpp"

namespace nebula::atlas {
namespace {

std::string css_string(std::string_view text) {
    std::string out = "\"";
    for (const char c : text) {
        const bool is_special = static_cast<unsigned char>(c) < ' ' || c == '"' || c == '\\' || c == '<';
        out += is_special ? fmt::format("\\{:x} ", static_cast<int>(c)) : std::string(1, c);
    }
    return out + '"';
}

std::string page_url(const Layout& layout, std::size_t page) {
    return "url(" + css_string("./" + page_image_name(layout.options, page)) + ")";
}

// A browser fetches a keyframe's image only when it is due, and shows nothing meanwhile. An empty box that
// names all the clip's pages has them fetched at the start.
std::string preload_rule(const Layout& layout, const Clip& clip, const std::string& selector) {
    std::set<std::size_t> pages;
    for (const Frame& frame : clip.frames) pages.insert(layout.cell_of(frame).page);
    std::string urls;
    for (const std::size_t page : pages) urls += (urls.empty() ? "" : ", ") + page_url(layout, page);
    return fmt::format("{}::after {{ content: \"\"; position: absolute; background: {} }}\n", selector, urls);
}

std::string keyframe(const Layout& layout, const Clip& clip, std::size_t index) {
    const Frame& frame = clip.frames[index];
    const auto& [page, place] = layout.cell_of(frame);
    const Pivot pivot = pivot_of(clip.facts);
    const auto px = [&](double pixels) { return fmt::format("{:g}px", pixels / layout.scale() + 0.0); };
    // A box is drawn from whole pixels anyway, and frames must not round apart.
    return fmt::format(
        "  {:.4f}% {{ left: {}; top: {}; width: {}; height: {}; background: {} {} {} / {} {} }}\n",
        100.0 * static_cast<double>(index) / static_cast<double>(clip.frames.size()),
        px(frame.left - std::round(pivot.x)), px(frame.top - std::round(pivot.y)), px(place.width),
        px(place.height), page_url(layout, page), px(-1.0 * place.x), px(-1.0 * place.y),
        px(layout.pages[page].width), px(layout.pages[page].height));
}

std::string rules(const Layout& layout, const Clip& clip) {
    const std::string selector = fmt::format("[data-flipbook={}]", css_string(clip.name));
    const std::string animation = css_string(layout.options.name + "/" + clip.name);
    std::string text = fmt::format(
        "\n{} {{ position: absolute; pointer-events: none; mix-blend-mode: {} }}\n"
        "{}::before {{ content: \"\"; position: absolute; animation: {} {:g}s step-end {} }}\n"
        "@keyframes {} {{\n",
        selector, clip.facts.is_additive ? "plus-lighter" : "normal", selector, animation,
        static_cast<double>(clip.frames.size()) / clip.facts.fps, clip.facts.repeats ? "infinite" : "1",
        animation);
    for (std::size_t i = 0; i < clip.frames.size(); ++i) text += keyframe(layout, clip, i);
    return text + "}\n" + preload_rule(layout, clip, selector);
}

}  // namespace

void write_css(const Layout& layout, const AtlasSink& write) {
    std::string text = "@charset \"utf-8\";\n/* " + kNotice + " */\n";
    for (const Clip& clip : layout.clips) text += rules(layout, clip);
    write(layout.options.name + ".css", text);
}

}  // namespace nebula::atlas
