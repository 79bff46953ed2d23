// JSON, scripts, and the small languages inside their strings.
#include <nlohmann/json.hpp>

#include "libhost/http/url.hpp"
#include "libnebula/core/data_uri.hpp"
#include "libnebula/core/json_writer.hpp"
#include "libnebula/core/text_reader.hpp"
#include "libnebula/document/script_outline.hpp"
#include "libnebula/effect/css_colour.hpp"
#include "nebula/migrate.hpp"
#include "tests/fuzz/targets.hpp"

namespace nebula::fuzz {
namespace {

std::string rewritten(const std::string& text) {
    return write_json(read_text(SourceText(FileContent(text)), {}), kCompactJson);
}

void promise_to_read(const auto& read) {
    try {
        read();
    } catch (const Error&) {
        promise(false);
    }
}

// Whatever is read is written as text that reads the same.
void write_again(const std::string& input) {
    const std::string once = rewritten(input);
    // A surrogate pair that is written in two pieces joins up on the next reading, as in JavaScript.
    if ((once[0] != '{' && once[0] != '[') || once.find("\\ud") != std::string::npos) return;
    promise_to_read([&] { promise(rewritten(once) == once); });
}

// Text that is migrated in place still reads.
void patch(const std::string& input) {
    const DocumentOptions options{.missing_asset = Severity::warning, .keep_assets_as_written = true};
    const MigratedFile file = migrate(read_document(input, MemoryResolver(), options), {.in_place = true});
    if (file.text) promise_to_read([&] { read_document(*file.text, MemoryResolver(), options); });
}

}  // namespace

void text(const std::string& input) {
    may_be_effect(input);
    attempt([&] { outline_script(SourceText(FileContent(input)).text()); });
    write_again(input);
    patch(input);
}

void data_uri(const std::string& input) {
    parse_css_colour(input);
    if (is_http_url(input)) origin_of(shown_url(url_with_name(request_url(input), "name")));

    std::string spent = input;
    const std::optional<Asset> asset = take_data_uri(spent);
    if (!asset) return promise(spent == input);
    std::string again = to_data_uri("a/b", asset->bytes());
    promise(take_data_uri(again)->ref() == asset->ref());
}

}  // namespace nebula::fuzz
