// Reads an effect, and tells the page what to decode. The C++ cannot wait for a download, so a first call may
// only name the files that it wants, and a second then brings them.
#include <algorithm>
#include <memory>

#include "apps/wasm/call.hpp"
#include "apps/wasm/player/loaded_effect.hpp"
#include "libnebula/core/errors.hpp"
#include "nebula/buffers.hpp"
#include "nebula/document.hpp"
#include "nebula/sound.hpp"
#include "nebula/system.hpp"

namespace nebula::wasm {
namespace {

// The files that the page has fetched, by the address that the effect gives. It notes those that it lacks.
class Downloads : public RemoteResolver {
public:
    // A file that the page could not fetch has the cause in place of its bytes.
    struct File {
        std::string address;
        std::string failure;
        Asset asset;
    };

    bool has(const AssetRef& /*ref*/) const override { return false; }
    bool follows_urls() const override { return true; }

    std::optional<Asset> resolve_path(std::string_view path) const override { return get(path); }

    Asset resolve_url(std::string_view url, const std::optional<AssetRef>& /*expected*/,
                      Diagnostics& /*warnings*/) const override {
        return get(url);
    }

    std::vector<File> files;
    mutable Json wanted = Json::array();

protected:
    // Where an unpacked bundle has it.
    std::optional<Asset> find(const AssetRef& ref) const override { return get("assets/" + ref.hex()); }

private:
    Asset get(std::string_view address) const {
        const auto file = std::find_if(files.begin(), files.end(),
                                       [&](const File& each) { return each.address == address; });
        if (file != files.end() && file->failure.empty()) return file->asset;
        if (file == files.end()) wanted.push_back(address);
        fail(codes::kAssetMissing, file == files.end() ? "it has not been fetched" : file->failure,
             "check the address, and that another origin allows it with Access-Control-Allow-Origin");
    }
};

// Returns nothing when more files are wanted.
std::optional<Document> read_source(Answer& answer) {
    std::string text = next_argument().value_or("");
    const auto downloads = std::make_shared<Downloads>();
    while (std::optional<std::string> address = next_argument()) {
        std::string failure = next_argument().value_or("");
        downloads->files.push_back(
            {std::move(*address), std::move(failure), Asset(next_argument().value_or(""))});
    }
    try {
        return read_document(std::move(text), *downloads, {.remote = downloads});
    } catch (const Error&) {
        if (downloads->wanted.empty()) throw;
        answer.set("wanted", downloads->wanted);
        return std::nullopt;
    }
}

Json describe(const TextureSource& source, Answer& answer) {
    Json json = Json::object();
    set_member(json, "address", reinterpret_cast<std::uintptr_t>(&source));
    set_member(json, "name", source.name);
    set_member(json, "isPremultiplied", source.is_premultiplied);
    set_member(json, "tiles", source.tiles);
    if (const auto& frame = source.frame)
        set_member(json, "frame", std::vector{frame->x, frame->y, frame->width, frame->height});
    if (source.asset) {
        set_member(json, "asset", source.asset->hex());
        return json;
    }
    const Image& image = *source.pixels;
    set_member(json, "size", std::vector{image.width, image.height});
    answer.add_file(source.name, {reinterpret_cast<const char*>(image.pixels.data()), image.pixels.size()});
    return json;
}

void describe_assets(const Effect& effect, Answer& answer) {
    Json textures = Json::array();
    for (const TextureSource* source : texture_sources(effect)) textures.push_back(describe(*source, answer));
    answer.set("textures", std::move(textures));

    Json sounds = Json::array();
    for (const AssetRef& ref : sound_sources(effect)) sounds.push_back(ref.hex());
    answer.set("sounds", std::move(sounds));

    Json pointers = Json::object();
    for (const auto& [ref, use] : effect.document().assets()) {
        answer.add_file(ref.hex(), use.asset.bytes());
        if (!use.pointers.empty()) set_member(pointers, ref.hex(), use.pointers.front());
    }
    answer.set("pointers", std::move(pointers));
}

Json describe_emitters(const Effect& effect) {
    Json emitters = Json::array();
    for (const EmitterName& name : emitter_names(effect)) {
        emitters.push_back(Json::object());
        set_member(emitters.back(), "path", name.path);
        set_member(emitters.back(), "id", name.id);
    }
    return emitters;
}

Target take_target(Options& options) {
    Target target{.three_nebula = options.text("target")};
    if (const auto three = options.whole("three", 1, 9999)) target.three = static_cast<int>(*three);
    return target;
}

void load(Options& options, Answer& answer) {
    const Target target = take_target(options);
    const std::optional<Document> document = read_source(answer);
    if (!document) return;

    auto loaded = std::make_unique<LoadedEffect>(Effect(*document, {.target = target}));
    const Effect& effect = loaded->effect;
    // Starting a run refuses what is sure to go wrong in one.
    answer.add_diagnostics(System(effect).warnings());
    describe_assets(effect, answer);
    answer.set("emitters", describe_emitters(effect));
    answer.set("address", reinterpret_cast<std::uintptr_t>(loaded.release()));
}

}  // namespace

NEBULA_EXPORT(load) {
    answer_call(load);
}

NEBULA_EXPORT_FUNCTION(void, addSoundLength)(LoadedEffect* loaded, double seconds) {
    loaded->sound_seconds.push_back(seconds);
}

NEBULA_EXPORT_FUNCTION(void, freeEffect)(LoadedEffect* loaded) {
    delete loaded;
}

}  // namespace nebula::wasm
