// libFuzzer's entry point, for each parser that we wrote. $NEBULA_FUZZ_TARGET chooses one.
// Bad input must give an Error. Anything else, or a broken promise, is a finding.
#include <nlohmann/json.hpp>

#include <cstdlib>
#include <map>

#include "libbundle/manifest.hpp"
#include "libnebula/codecs/image_structure.hpp"
#include "libnebula/core/data_uri.hpp"
#include "libnebula/core/json_writer.hpp"
#include "libnebula/kinds/parts.hpp"
#include "libnebula/kinds/read_source.hpp"
#include "nebula/migrate.hpp"
#include "nebula/system.hpp"

using namespace nebula;

namespace {

void promise(bool holds) {
    if (!holds) std::abort();
}

std::string rewritten(const std::string& text) {
    return write_json(read_text(SourceText(FileContent(text)), {}), kCompactJson);
}

// Whatever is read is written as text that reads the same.
void fuzz_text(const std::string& input) {
    const std::string once = rewritten(input);
    // A surrogate pair that is written in two pieces joins up on the next reading, as in JavaScript.
    if ((once[0] != '{' && once[0] != '[') || once.find("\\ud") != std::string::npos) return;
    try {
        promise(rewritten(once) == once);
    } catch (const Error&) {
        promise(false);
    }
}

void fuzz_data_uri(const std::string& input) {
    std::string spent = input;
    const std::optional<Asset> asset = take_data_uri(spent);
    if (!asset) return promise(spent == input);
    std::string again = to_data_uri("a/b", asset->bytes());
    promise(take_data_uri(again)->ref() == asset->ref());
}

void fuzz_manifest(const std::string& input) {
    write_manifest(parse_manifest(input, {}));
}

void fuzz_image(const std::string& input) {
    input.starts_with('\xff') ? check_jpeg_structure(input) : check_png_structure(input);
}

void fuzz_effect(const std::string& input) {
    DocumentState document =
        read_source(SourceText(FileContent(input)), MemoryResolver(), {.missing_asset = Severity::warning});
    Diagnostics found;
    for (const Part& part : list_parts(document.effect())) part.kind->check_part(part, "10.0.3", found);
    document.placed(found);
    repair(document_of(std::move(document)), {optional_repairs()});

    SystemOptions options;
    options.limits.particles = 2000;
    System system = System::load(input, MemoryResolver(), options);
    system.step(10);
    promise(system.records().size() == system.counts().particles);
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    static const std::map<std::string, void (*)(const std::string&)> targets = {{"text", fuzz_text},
                                                                                {"data-uri", fuzz_data_uri},
                                                                                {"manifest", fuzz_manifest},
                                                                                {"image", fuzz_image},
                                                                                {"effect", fuzz_effect}};
    static const auto target = targets.at(std::getenv("NEBULA_FUZZ_TARGET"));
    try {
        target({data, data + size});
    } catch (const Error& error) {
        promise(error.diagnostics().front().code != "internal-error");
    }
    return 0;
}
