// The files that describe an atlas's pages.
#pragma once

#include "libnebula/atlas/layout.hpp"

namespace nebula::atlas {

inline const std::string kNotice =
    "Written by " + std::string(kAtlasMark) + ". Changes here are lost at the next bake.";

// Throws for options that the engine would draw wrongly.
void check_engine(Engine engine, const AtlasOptions& options);

// Those of the pages, which PixiJS loads, and those of each other engine in the options.
void write_descriptions(const Layout& layout, const AtlasSink& write);

void write_pages(const Layout& layout, const AtlasSink& write);
void write_phaser(const Layout& layout, const AtlasSink& write);
void write_three(const Layout& layout, const AtlasSink& write);
void write_css(const Layout& layout, const AtlasSink& write);
void write_godot(const Layout& layout, const AtlasSink& write);

}  // namespace nebula::atlas
