#include "apps/inspect/gallery.hpp"

#include <fmt/core.h>

#include "apps/cli/formats.hpp"
#include "apps/cli/support.hpp"
#include "apps/inspect/listing.hpp"

namespace nebula::cli {
namespace {

// The policy is a second guard: were a name ever left unescaped, it could still run and fetch nothing.
constexpr std::string_view kHead = R"(<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,">
<title>Particle effects</title>
<style>
:root { color-scheme: dark; font: 14px/1.45 system-ui, sans-serif; background: #15171c; color: #dde1e8 }
body { margin: 24px; overflow-wrap: anywhere }
h1 { font-size: 22px; margin: 0 0 4px }
h2 { font-size: 15px; margin: 10px 12px 2px; unicode-bidi: isolate }
main { display: grid; grid-template-columns: repeat(auto-fill, minmax(272px, 1fr)); gap: 16px;
       align-items: start; margin-top: 20px }
article { background: #21242c; border-radius: 8px; overflow: hidden; padding-bottom: 10px }
article > p, article > details { margin: 2px 12px }
picture, .blank { display: grid; place-items: center; height: 224px; background: #000 }
pre { font-size: 12px; margin: 4px 0; overflow-x: auto }
ul { margin: 4px 0; padding: 0; list-style: none }
li { margin: 6px 0; padding-left: 8px; border-left: 3px solid }
li span { display: block; color: #dde1e8 }
summary { cursor: pointer }
.quiet, .blank, li span.quiet { color: #9aa3b2 }
.error { color: #ff8a80 } .warning { color: #ffd479 } .info { color: #8ecbff } .fine { color: #8fdc9b }
</style>
)";

std::string folded(std::string_view title, const std::vector<std::string>& lines) {
    std::string text;
    for (const std::string& line : lines) text += escape_markup(line) + '\n';
    return fmt::format("<details><summary class=\"quiet\">{}</summary><pre>{}</pre></details>\n",
                       escape_markup(title), text);
}

// The page may be published, so it names no folder of this machine.
std::string without_local_paths(const Diagnostic& found, const Input& input) {
    if (found.code == codes::kCannotRead.name) return "a file could not be read";
    std::string message = found.message.substr(0, found.message.find("; looked in "));
    const std::string folder = folder_of(input.path).string() + '/';
    for (std::size_t at = 0; folder.size() > 2 && (at = message.find(folder, at)) != std::string::npos;)
        message.erase(at, folder.size());
    return message;
}

std::string finding_item(const Diagnostic& found, const Input& input) {
    std::string item = fmt::format("<li class=\"{}\">{}{}<span>{}</span>", name_of(found.severity),
                                   found.code, found.line > 0 ? fmt::format(", line {}", found.line) : "",
                                   escape_markup(without_local_paths(found, input)));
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
        for (const Diagnostic& found : all) {
            if (found.severity != severity) continue;
            items += finding_item(found, effect.input);
            ++count;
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
    return fmt::format(
        "<picture><source media=\"(prefers-reduced-motion)\" srcset=\"{}\">"
        "<img loading=\"lazy\" alt=\"{}\" src=\"{}\"></picture>\n",
        to_data_uri("image/webp", effect.review.preview->still), name,
        to_data_uri("image/webp", effect.review.preview->animation));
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
    std::string html = fmt::format("<article>\n{}<h2>{}</h2>\n", picture_of(effect, name), name);
    if (effect.is_open) {
        html += fmt::format("<p class=\"quiet\">{}{}</p>\n", byte_size(effect.report.input_bytes),
                            effect.run ? "; " + describe_peak(*effect.run, dt) : "");
    }
    if (effect.run)
        html += folded(counted(effect.run->emitters.size(), "emitter"), describe_tree(*effect.run));
    std::vector<std::string> assets;
    for (const AssetSummary& asset : effect.assets) assets.push_back(describe(asset));
    if (!assets.empty()) html += folded(counted(assets.size(), "asset"), assets);
    return html + findings_of(effect) + "</article>\n";
}

}  // namespace

std::string write_gallery(std::span<const Inspection> effects, const std::vector<std::string>& sharing,
                          double dt) {
    std::string html(kHead);
    html += "<h1>Particle effects</h1>\n" + folded(sharing.front(), {sharing.begin() + 1, sharing.end()});
    html += "<main>\n";
    for (const Inspection& effect : effects)
        html += card(effect, escape_markup(title_of(effect, effects)), dt);
    return html + "</main>\n</html>\n";
}

}  // namespace nebula::cli
