#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <utility>

#include "libnebula/document/lempo_document.hpp"
#include "libnebula/kinds/lempo/spec.hpp"

namespace nebula::lempo {
namespace {

// Each with its pointer. Lempo does not check these lists, so what is no name is passed over.
std::vector<std::pair<std::string, std::string>> image_names(const Json& document,
                                                             const std::string& pointer) {
    std::vector<std::pair<std::string, std::string>> found;
    const Json& states = document.at("states");
    for (std::size_t state = 0; state < states.size(); ++state) {
        const Json* names = find_member(&states[state], "customShapeRefs");
        for (std::size_t i = 0; names != nullptr && names->is_array() && i < names->size(); ++i) {
            const auto* name = (*names)[i].get_ptr<const std::string*>();
            if (name == nullptr || name->empty()) continue;
            found.emplace_back(*name, fmt::format("{}/states/{}/customShapeRefs/{}", pointer, state, i));
        }
    }
    return found;
}

void add_image(Json& emitter, const std::string& name, const std::string& origin, const std::string& pointer,
               Preparation& preparation) {
    Json* images = find_member(&emitter, "images");
    if (images == nullptr || images->is_null()) set_member(emitter, "images", Json::object());
    images = find_member(&emitter, "images");
    if (!images->is_object()) {
        fail(codes::kWrongType, fmt::format("images must be an object, but is {}", kind_of(*images)),
             R"(write {"name.png": "path/to/name.png"})", pointer);
    }
    if (images->emplace(name, name).second)
        preparation.asset_origins.emplace(child_pointer(pointer, name), origin);
}

}  // namespace

void prepare_emitter(Json& emitter, const std::string& pointer, Preparation& preparation) {
    Json* document = find_member(&emitter, "effect");
    if (document == nullptr) {
        fail(codes::kLempoInvalid, "\"effect\" is missing from this Lempo emitter",
             "put the content of a Lempo file there", pointer);
    }
    if (document->is_object()) {
        const Healed healed = heal_lempo(*document, pointer + "/effect");
        append(preparation.healing, healed.changes);
        preparation.oldest_lempo_version = std::min(preparation.oldest_lempo_version, healed.saved_version);
    }
    Diagnostics faults = validate_lempo(*document, pointer + "/effect");
    if (!faults.empty()) throw Error(std::move(faults));
    for (const auto& [name, origin] : image_names(*document, pointer + "/effect"))
        add_image(emitter, name, origin, pointer + "/images", preparation);
}

}  // namespace nebula::lempo
