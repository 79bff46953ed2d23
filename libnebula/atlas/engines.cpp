#include "libnebula/atlas/engines.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "libnebula/core/errors.hpp"

namespace nebula::atlas {
namespace {

struct EngineEntry {
    Engine engine;
    const char* title;
    bool takes_premultiplied;
    void (*write)(const Layout&, const AtlasSink&);
};

// PixiJS needs no file of its own.
constexpr EngineEntry kEngines[] = {
    {Engine::phaser, "Phaser", false, write_phaser},
    {Engine::three, "three.js", true, write_three},
    {Engine::css, "CSS", false, write_css},
    {Engine::godot, "Godot", true, write_godot},
};

}  // namespace

void check_engine(Engine engine, const AtlasOptions& options) {
    for (const EngineEntry& entry : kEngines) {
        if (entry.engine != engine || entry.takes_premultiplied || options.alpha == AlphaKind::straight)
            continue;
        fail(codes::kUsage, fmt::format("{} would lose the added light of premultiplied pages", entry.title),
             "use straight alpha");
    }
}

void write_descriptions(const Layout& layout, const AtlasSink& write) {
    write_pages(layout, write);
    const std::vector<Engine>& wanted = layout.options.engines;
    for (const EngineEntry& entry : kEngines) {
        if (std::find(wanted.begin(), wanted.end(), entry.engine) != wanted.end()) entry.write(layout, write);
    }
}

}  // namespace nebula::atlas
