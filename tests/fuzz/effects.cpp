// An effect of any kind, from its text to a picture.
#include <nlohmann/json.hpp>

#include "libnebula/codecs/png_writer.hpp"
#include "libnebula/kinds/parts.hpp"
#include "libnebula/kinds/read_source.hpp"
#include "nebula/draw.hpp"
#include "nebula/migrate.hpp"
#include "nebula/system.hpp"
#include "tests/fuzz/targets.hpp"

namespace nebula::fuzz {
namespace {

void check_and_repair(const std::string& text, const AssetResolver& files) {
    DocumentState document =
        read_source(SourceText(FileContent(text)), files, {.missing_asset = Severity::warning});
    Diagnostics found;
    for (const Part& part : list_parts(document.effect())) part.kind->check_part(part, "10.0.3", found);
    document.placed(found);
    repair(document_of(std::move(document)), {optional_repairs()});
}

void run_and_draw(const std::string& text, const AssetResolver& files) {
    SystemOptions options;
    options.limits.particles = 2000;
    options.limits.texture_size = 256;
    System system = System::load(text, files, options);
    system.step(10);
    promise(system.records().size() == system.counts().particles);
    rasterize(draw(system), Camera(), {8, 8});
}

}  // namespace

void effect(const std::string& input) {
    check_and_repair(input, MemoryResolver());
    run_and_draw(input, MemoryResolver());
}

// The input is the JSON file that a module emitter names as its frames.
void atlas(const std::string& input) {
    static const Asset page(encode_png({16, 16, std::vector<std::uint8_t>(1024, 200)}, true));
    MemoryResolver files;
    files.add_file("page.png", page);
    files.add_file("atlas.json", Asset(input));
    for (const std::string animation : {"", R"("animation": "fire",)"}) {
        attempt([&] {
            run_and_draw(R"({"emitters": [{"kind": "modules", "frames": "atlas.json", "frameCycles": 1,)" +
                             animation + R"("spawn": [{"type": "RateSpawn", "rate": 60}]}]})",
                         files);
        });
    }
}

}  // namespace nebula::fuzz
