#include "apps/inspect/comparison_page.hpp"

#include <fmt/core.h>

#include "apps/cli/change_wording.hpp"
#include "apps/cli/formats.hpp"
#include "apps/cli/page.hpp"
#include "apps/cli/repeats.hpp"
#include "apps/inspect/comparison_report.hpp"
#include "apps/inspect/listing.hpp"

namespace nebula::cli {
namespace {

constexpr std::string_view kComparisonStyle = R"(body { max-width: 880px; margin: 24px auto; padding: 0 16px }
main { grid-template-columns: 1fr 1fr; align-items: stretch; margin: 16px 0 }
picture, .blank { height: auto; aspect-ratio: 1 }
img { display: block; width: 100%; background: #000 }
section > h2 { margin: 24px 0 8px }
section li { border-color: #4a5160; unicode-bidi: isolate }
.stills { display: grid; grid-template-columns: repeat(3, 1fr); gap: 16px }
figure { margin: 0 } figure img { border-radius: 8px }
)";

// The file's own name, with its folder only if it takes that to tell the two apart.
std::string side_title(const Side& side, const Side& other) {
    const std::filesystem::path path = identity_of(side.report.path),
                                other_path = identity_of(other.report.path);
    if (path == other_path || path.filename() != other_path.filename()) return path.filename().string();
    return (path.parent_path().filename() / path.filename()).generic_string();
}

std::string side_card(std::string_view label, const std::string& title, const Side& side,
                      const std::optional<Preview>& preview) {
    std::string html = "<article>\n";
    html += preview ? preview_picture(*preview, label) : "<div class=\"blank\">No preview</div>\n";
    html += fmt::format("<h2>{}: {}</h2>\n", label, escape_markup(title));
    if (side.target != Target())
        html += "<p class=\"quiet\">" + escape_markup(describe(side.target)) + "</p>\n";
    for (const Repeated& repeated : fold_repeats(side.report.diagnostics)) {
        const Diagnostic& found = repeated.first;
        if (found.severity == Severity::info) continue;
        html +=
            fmt::format("<p class=\"{}\">{}: {}{}</p>\n", name_of(found.severity), found.code,
                        escape_markup(without_local_paths(found, side.report.path)), repeated.count_note());
    }
    return html + "</article>\n";
}

std::string list_section(std::string_view title, const std::vector<std::string>& lines) {
    constexpr std::size_t kMostListed = 2'000;
    if (lines.empty()) return {};
    std::string items;
    for (std::size_t i = 0; i < std::min(lines.size(), kMostListed); ++i)
        items += "<li>" + escape_markup(lines[i]) + "</li>\n";
    if (lines.size() > kMostListed)
        items += fmt::format("<li>and {} more</li>\n", lines.size() - kMostListed);
    return fmt::format("<section><h2>{}</h2><ul>\n{}</ul></section>\n", title, items);
}

std::string still_figure(std::string_view caption, std::string_view webp) {
    return fmt::format(
        "<figure><img alt=\"{0}\" src=\"{1}\"><figcaption class=\"quiet\">{0}</figcaption></figure>\n",
        caption, to_data_uri("image/webp", webp));
}

std::string worst_frame_section(const PictureComparison& pictures) {
    if (!pictures.worst) return {};
    return fmt::format(
        "<section><h2>Where they differ most, at {:.1f} s</h2><div "
        "class=\"stills\">\n{}{}{}</div></section>\n",
        pictures.worst->seconds, still_figure("Before", pictures.before->still),
        still_figure("After", pictures.after->still),
        still_figure("The difference, brightened", pictures.worst->difference));
}

}  // namespace

std::string write_comparison_page(const Comparison& comparison, const Side& before, const Side& after) {
    const PictureComparison pictures = comparison.pictures.value_or(PictureComparison());
    const std::string old_title = side_title(before, after), new_title = side_title(after, before);
    const std::string title = old_title == new_title ? new_title : old_title + " and " + new_title;
    std::string html = page_head(title, kComparisonStyle) + "<h1>" + escape_markup(title) + "</h1>\n";
    if (pictures.frames > 0) {
        html +=
            fmt::format("<p class=\"quiet\">The first {:.1f} s, through one camera.</p>\n", pictures.seconds);
    }
    html += "<main>\n" + side_card("Before", old_title, before, pictures.before) +
            side_card("After", new_title, after, pictures.after) + "</main>\n";
    html += list_section(
        "Changes", describe_differences(comparison.differences, name_assets(*before.effect, before.assets),
                                        name_assets(*after.effect, after.assets)));
    return html + list_section("Result", describe_outcome(comparison)) + worst_frame_section(pictures) +
           list_section("How the releases differ", comparison.causes) + "</html>\n";
}

}  // namespace nebula::cli
