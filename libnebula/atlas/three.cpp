// three.js loads no sprite sheets, so it gets a module that does.
#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "libnebula/atlas/engines.hpp"
#include "libnebula/core/json_writer.hpp"

namespace nebula::atlas {
namespace {

constexpr std::string_view kPlayer = R"(
let pages;

/** Call it once, before the first Flipbook is made. */
export async function loadFlipbooks(loader = new THREE.TextureLoader()) {
  pages = await Promise.all(PAGES.map(url => loader.loadAsync(url.href)));
  // Mipmaps would mix neighbouring frames.
  for (const page of pages) Object.assign(page, { colorSpace: THREE.SRGBColorSpace, generateMipmaps: false, minFilter: THREE.LinearFilter });
}

/** It has the effect's own units and origin. */
export class Flipbook extends THREE.Group {
  time = 0;
  #effect;
  #sprite;
  #maps = [];

  constructor(name) {
    super();
    this.#effect = EFFECTS.get(name);
    if (!this.#effect) throw new Error(`this atlas has no effect ${name}`);
    this.#sprite = new THREE.Sprite(new THREE.SpriteMaterial({
      depthWrite: false,
      toneMapped: false,
      blending: THREE.CustomBlending,
      blendSrc: IS_PREMULTIPLIED ? THREE.OneFactor : THREE.SrcAlphaFactor,
      blendDst: this.#effect.isAdditive ? THREE.OneFactor : THREE.OneMinusSrcAlphaFactor,
      blendSrcAlpha: THREE.OneFactor,
    }));
    this.#sprite.frustumCulled = false;
    this.add(this.#sprite);
    this.update(0);
  }

  get hasEnded() {
    return !this.#sprite.visible;
  }

  update(seconds) {
    this.time += seconds;
    const { frames, frameRate, repeats, pixelsPerUnit } = this.#effect;
    const index = Math.floor(this.time * frameRate);
    this.#sprite.visible = index >= 0 && (repeats || index < frames.length);
    if (!this.#sprite.visible) return;
    const [page, x, y, width, height, pivotX, pivotY] = frames[index % frames.length];
    // Copies of a texture share its pixels on the GPU.
    const map = this.#maps[page] ??= pages[page].clone();
    map.repeat.set(width / map.image.width, height / map.image.height);
    map.offset.set(x / map.image.width, 1 - (y + height) / map.image.height);
    this.#sprite.material.map = map;
    this.#sprite.center.set(pivotX / width, 1 - pivotY / height);
    this.#sprite.scale.set(width / pixelsPerUnit, height / pixelsPerUnit, 1);
  }

  dispose() {
    this.removeFromParent();
    this.#sprite.material.dispose();
    this.#maps.forEach(map => map.dispose());
  }
}
)";

Json describe(const Layout& layout, const Clip& clip) {
    const Pivot pivot = pivot_of(clip.facts);
    const auto hundredths = [](double value) { return std::round(value * 100) / 100; };
    Json frames = Json::array();
    for (const Frame& frame : clip.frames) {
        const auto& [page, place] = layout.cell_of(frame);
        frames.push_back({page, place.x, place.y, place.width, place.height, hundredths(pivot.x - frame.left),
                          hundredths(pivot.y - frame.top)});
    }
    return {{"frameRate", clip.facts.fps},
            {"repeats", clip.facts.repeats},
            {"isAdditive", clip.facts.is_additive},
            {"pixelsPerUnit", pivot.pixels_per_unit},
            {"frames", std::move(frames)}};
}

}  // namespace

void write_three(const Layout& layout, const AtlasSink& write) {
    std::string text = "// " + kNotice + "\nimport * as THREE from 'three';\n\n";
    text += fmt::format("const IS_PREMULTIPLIED = {};\nconst PAGES = [\n",
                        layout.options.alpha == AlphaKind::premultiplied);
    // Bundlers know this form, and copy the file.
    for (std::size_t page = 0; page < layout.pages.size(); ++page) {
        text += fmt::format("  new URL({}, import.meta.url),\n",
                            write_json("./" + page_image_name(layout.options, page), kCompactJson));
    }
    text += "];\nconst EFFECTS = new Map([\n";
    for (const Clip& clip : layout.clips)
        text += fmt::format("  {},\n",
                            write_json(Json::array({clip.name, describe(layout, clip)}), kCompactJson));
    write(layout.options.name + ".three.js", text.append("]);\n").append(kPlayer));
}

}  // namespace nebula::atlas
