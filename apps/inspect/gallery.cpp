#include "apps/inspect/gallery.hpp"

#include <fmt/core.h>

#include "apps/cli/formats.hpp"
#include "apps/cli/page.hpp"
#include "apps/cli/repeats.hpp"
#include "apps/cli/support.hpp"
#include "apps/inspect/listing.hpp"

namespace nebula::cli {
namespace {

std::string folded(std::string_view title, const std::vector<std::string>& lines) {
    std::string text;
    for (const std::string& line : lines) text += escape_markup(line) + '\n';
    return fmt::format("<details><summary class=\"quiet\">{}</summary><pre>{}</pre></details>\n",
                       escape_markup(title), text);
}

std::string finding_item(const Repeated& repeated, const Input& input) {
    const Diagnostic& found = repeated.first;
    std::string item =
        fmt::format("<li class=\"{}\">{}{}<span>{}</span>", name_of(found.severity), found.code,
                    found.line > 0 ? fmt::format(", line {}", found.line) : "",
                    escape_markup(without_local_paths(found, input.path) + repeated.count_note()));
    if (!found.fix.empty())
        item += fmt::format("<span class=\"quiet\">fix: {}</span>", escape_markup(found.fix));
    return item + "</li>\n";
}

std::string findings_of(const Inspection& effect) {
    const Diagnostics& all = effect.is_open ? effect.review.findings : effect.report.diagnostics;
    if (all.empty()) return "<p class=\"fine\">No findings</p>\n";
    std::vector<std::string> counts;
    std::string items;
    for (const Severity severity : {Severity::error, Severity::warning, Severity::info}) {
        std::size_t count = 0;
        for (const Repeated& repeated : fold_repeats(all)) {
            if (repeated.first.severity != severity) continue;
            items += finding_item(repeated, effect.input);
            count += 1 + repeated.others.size();
        }
        const std::string_view noun = severity == Severity::info ? "note" : name_of(severity);
        if (count > 0)
            counts.push_back(
                fmt::format("<span class=\"{}\">{}</span>", name_of(severity), counted(count, noun)));
    }
    return fmt::format("<details{}><summary>{}</summary><ul>\n{}</ul></details>\n",
                       has_errors(all) ? " open" : "", join(counts, ", "), items);
}

std::string picture_of(const Inspection& effect, std::string_view name) {
    if (!effect.review.preview) return "<div class=\"blank\">No preview</div>\n";
    return preview_picture(*effect.review.preview, name);
}

// The path below the folder that was searched, and that folder's name too if it takes that to tell two apart.
std::string title_of(const Inspection& effect, std::span<const Inspection> all) {
    const std::filesystem::path& name = effect.input.relative;
    const auto is_namesake = [&](const Inspection& other) { return other.input.relative == name; };
    if (std::count_if(all.begin(), all.end(), is_namesake) == 1) return name.string();
    std::filesystem::path folder = identity_of(effect.input.path);
    for (auto levels = std::distance(name.begin(), name.end()); levels > 0; --levels)
        folder = folder.parent_path();
    return (folder.filename() / name).string();
}

std::string card(const Inspection& effect, const std::string& name, double dt) {
    std::string html =
        fmt::format("<article>\n{}<h2>{}</h2>\n", picture_of(effect, name), escape_markup(name));
    if (effect.is_open) {
        html += fmt::format("<p class=\"quiet\">{}{}</p>\n", byte_size(effect.report.input_bytes),
                            effect.run ? "; " + describe_peak(*effect.run, dt) : "");
    }
    if (effect.target != Target())
        html += fmt::format("<p class=\"quiet\">{}</p>\n", escape_markup(describe(effect.target)));
    if (effect.run)
        html += folded(counted(effect.run->emitters.size(), "emitter"), describe_tree(*effect.run));
    std::vector<std::string> assets;
    assets.reserve(effect.assets.size());
    for (const AssetSummary& asset : effect.assets) assets.push_back(describe(asset));
    if (!assets.empty()) html += folded(counted(assets.size(), "asset"), assets);
    return html + findings_of(effect) + "</article>\n";
}

}  // namespace

std::string write_gallery(std::span<const Inspection> effects, const std::vector<std::string>& sharing,
                          double dt) {
    std::string html = page_head("Particle effects");
    html += "<h1>Particle effects</h1>\n" + folded(sharing.front(), {sharing.begin() + 1, sharing.end()});
    html += "<main>\n";
    for (const Inspection& effect : effects) html += card(effect, title_of(effect, effects), dt);
    return html + "</main>\n</html>\n";
}

}  // namespace nebula::cli
