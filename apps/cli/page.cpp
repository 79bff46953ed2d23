#include "apps/cli/page.hpp"

#include <fmt/core.h>

#include "apps/cli/command_line.hpp"
#include "apps/cli/formats.hpp"
#include "apps/cli/support.hpp"

namespace nebula::cli {
namespace {

// The policy is a second guard: were a name ever left unescaped, it could still run and fetch nothing.
constexpr std::string_view kHead = R"(<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,">
)";

constexpr std::string_view kCommonStyle = R"(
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
)";

}  // namespace

std::filesystem::path parse_page_path(const std::string& text) {
    std::filesystem::path path = parse_path(text);
    const std::string extension = to_lower(path.extension().string());
    if (!extension.empty() && extension != ".html" && extension != ".htm")
        fail_usage("the name must end in .html");
    return path;
}

std::string page_head(std::string_view title, std::string_view style) {
    return fmt::format("{}<title>{}</title>\n<style>{}{}</style>\n", kHead, escape_markup(title),
                       kCommonStyle, style);
}

std::string preview_picture(const Preview& preview, std::string_view description) {
    return fmt::format(
        "<picture><source media=\"(prefers-reduced-motion)\" srcset=\"{}\">"
        "<img loading=\"lazy\" alt=\"{}\" src=\"{}\"></picture>\n",
        to_data_uri("image/webp", preview.still), escape_markup(description),
        to_data_uri("image/webp", preview.animation));
}

std::string without_local_paths(const Diagnostic& found, const std::filesystem::path& input) {
    if (found.code == codes::kCannotRead.name) return "a file could not be read";
    std::string message = found.message.substr(0, found.message.find("; looked in "));
    const std::string folder = folder_of(input).string() + '/';
    for (std::size_t at = 0; folder.size() > 2 && (at = message.find(folder, at)) != std::string::npos;)
        message.erase(at, folder.size());
    return message;
}

std::uint64_t write_page(const std::filesystem::path& file, std::string_view html,
                         std::span<const std::filesystem::path> inputs) {
    for (const std::filesystem::path& input : inputs) {
        if (are_same_file(input, file))
            fail(codes::kOutputConflict, fmt::format("the output {} would replace an input", file.string()));
    }
    OutputFiles files;
    files.add(file, html);
    files.commit();
    return files.total_bytes();
}

}  // namespace nebula::cli
