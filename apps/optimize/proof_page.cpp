#include "apps/optimize/proof_page.hpp"

#include <fmt/core.h>

#include "apps/cli/formats.hpp"
#include "apps/cli/page.hpp"

namespace nebula::cli {
namespace {

constexpr std::string_view kStyle = R"(
main { display: block; max-width: 1500px }
article { margin-bottom: 20px }
h3 { font-size: 14px; margin: 14px 12px 4px }
.row { display: grid; grid-template-columns: repeat(3, 1fr); gap: 8px; margin: 0 12px }
.textures { grid-template-columns: repeat(2, minmax(0, 240px)) }
figure { margin: 0; min-width: 0 }
figcaption { color: #9aa3b2; font-size: 12px }
img { display: block; width: 100%; background: #000 }
.textures img { background: repeating-conic-gradient(#444 0 25%, #666 0 50%) 0 0 / 16px 16px }
)";

std::string figure(std::string_view media_type, std::string_view bytes, std::string_view caption) {
    return fmt::format("<figure><img alt=\"\" src=\"{}\"><figcaption>{}</figcaption></figure>\n",
                       escape_markup(to_data_uri(media_type, bytes)), escape_markup(caption));
}

std::string shot_row(const Outcome& outcome, const Judgement& judgement, const Shot& shot,
                     std::string_view title) {
    const ShotPictures pictures =
        draw_shot(outcome.input.document, outcome.result.document.value(), judgement, shot);
    return fmt::format(
        "<h3>{}: step {} of seed {}</h3>\n<div class=\"row\">\n{}{}{}</div>\n", title, shot.step, shot.seed,
        figure("image/webp", pictures.before, "Before"), figure("image/webp", pictures.after, "After"),
        figure("image/webp", pictures.difference, fmt::format("Difference, times {}", kDifferenceGain)));
}

// Lossless work draws nothing, so the page does.
std::string frames_of(const Outcome& outcome) {
    try {
        const Optimized& result = outcome.result;
        const Judgement judgement =
            result.judgement ? *result.judgement
                             : judge(outcome.input.document, result.document.value(), outcome.input.viewing);
        std::string html = fmt::format(
            "<p class=\"fine\">{}</p>\n<p class=\"quiet\">Seen with <code>{}</code></p>\n",
            escape_markup(describe_score(judgement)), escape_markup(view_flags(judgement.viewing)));
        if (judgement.score != kLossless)
            html += shot_row(outcome, judgement, judgement.worst, "The worst frame");
        return html + shot_row(outcome, judgement, judgement.fullest, "The fullest frame");
    } catch (const Error& error) {
        return fmt::format("<p class=\"warning\">It cannot be drawn: {}</p>\n",
                           escape_markup(without_local_paths(error.diagnostics().back(), outcome.path)));
    }
}

std::string texture_row(const TextureChange& texture) {
    const auto side = [](std::string_view name, const TextureFile& image) {
        return figure(image.media_type, image.asset.bytes(),
                      fmt::format("{}: {}", name, describe_image(image)));
    };
    return fmt::format("<h3>Texture {}: {}</h3>\n<div class=\"row textures\">\n{}{}</div>\n",
                       texture.before.asset.ref().hex().substr(0, 12),
                       escape_markup(describe_method(texture)), side("Before", texture.before),
                       side("After", texture.after));
}

// A page may be published, so it names no folder of this machine.
std::string name_of(const Outcome& outcome) {
    const std::filesystem::path path = outcome.path;
    return (path.is_absolute() ? path.filename() : path).string();
}

std::string article(const Outcome& outcome) {
    const std::string heading = "<article>\n<h2>" + escape_markup(name_of(outcome)) + "</h2>\n";
    if (outcome.result.textures.empty()) return heading + "<p class=\"quiet\">No textures</p>\n</article>\n";
    std::string html = heading + "<p>" + escape_markup(describe_saving(std::array{&outcome})) + "</p>\n" +
                       frames_of(outcome);
    for (const TextureChange& texture : outcome.result.textures) html += texture_row(texture);
    return html + "</article>\n";
}

}  // namespace

std::string write_proof_page(std::span<const Outcome* const> outcomes, int threads) {
    std::vector<std::string> articles(outcomes.size());
    Threads(threads).for_each(outcomes.size(), [&](std::size_t i) { articles[i] = article(*outcomes[i]); });
    return fmt::format("{}<h1>Optimised textures</h1>\n<p class=\"quiet\">{}: {}</p>\n<main>\n{}</main>\n",
                       page_head("Optimised textures", kStyle), counted(outcomes.size(), "effect"),
                       escape_markup(describe_saving(outcomes)), join(articles, ""));
}

}  // namespace nebula::cli
