#include "libnebula/document/lempo_emitters.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "libnebula/core/errors.hpp"
#include "libnebula/document/emitter_kind.hpp"
#include "libnebula/document/lempo_document.hpp"

namespace nebula {
namespace {

bool member_is(const Json& object, std::string_view key, const char* first, const char* second) {
    const Json* value = find_member(&object, key);
    return value != nullptr && (*value == first || *value == second);
}

// Healing supplies a type and an emitter, and a broken file may lack anything, so any two signs will do.
bool looks_like_document(const Json& value) {
    const Json* emitters = find_member(&value, "emitters");
    if (emitters != nullptr && emitters->is_array()) return false;
    const Json* emitter = find_member(&value, "emitter");
    const Json* states = find_member(&value, "states");
    const bool has_states = states != nullptr && states->is_array();
    const auto has_role = [](const Json& state) { return member_is(state, "role", "birth", "death"); };
    const std::array signs{member_is(value, "type", "2d", "3d"), emitter != nullptr && emitter->is_object(),
                           has_states, has_states && std::any_of(states->begin(), states->end(), has_role)};
    return std::count(signs.begin(), signs.end(), true) >= 2;
}

Json emitter_for(Json document) {
    Json emitter = {
        {"kind", "lempo"}, {"effect", nullptr}, {"images", Json::object()}, {"children", Json::array()}};
    emitter["effect"] = std::move(document);
    return emitter;
}

class Preparer {
public:
    PreparedLempo prepare(Json& effect) && {
        result_.oldest_version = contracts::kLempoVersion;
        prepare_all(find_member(&effect, "emitters"), "/emitters");
        if (!errors_.empty()) throw Error(std::move(errors_));
        return std::move(result_);
    }

private:
    void prepare_all(Json* emitters, const std::string& pointer) {
        for (std::size_t i = 0; emitters != nullptr && emitters->is_array() && i < emitters->size(); ++i) {
            Json& emitter = (*emitters)[i];
            const std::string at = child_pointer(pointer, i);
            try {
                if (emitter_kind(emitter) == "lempo") prepare_one(emitter, at);
            } catch (const Error& error) {
                append(errors_, error.diagnostics());
            }
            prepare_all(find_member(&emitter, "children"), at + "/children");
        }
    }

    void prepare_one(Json& emitter, const std::string& pointer) {
        Json* document = find_member(&emitter, "effect");
        if (document == nullptr) {
            fail(codes::kLempoInvalid, "\"effect\" is missing from this Lempo emitter",
                 "put the content of a Lempo file there", pointer);
        }
        if (document->is_object()) {
            const Healed healed = heal_lempo(*document, pointer + "/effect");
            append(result_.healing, healed.changes);
            result_.oldest_version = std::min(result_.oldest_version, healed.saved_version);
        }
        Diagnostics faults = validate_lempo(*document, pointer + "/effect");
        if (!faults.empty()) throw Error(std::move(faults));
        for (const auto& [name, origin] : image_names(*document, pointer + "/effect"))
            add_image(emitter, name, origin, pointer + "/images");
    }

    // Each with its pointer. Lempo does not check these lists, so what is no name is passed over.
    static std::vector<std::pair<std::string, std::string>> image_names(const Json& document,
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

    void add_image(Json& emitter, const std::string& name, const std::string& origin,
                   const std::string& pointer) {
        Json* images = find_member(&emitter, "images");
        if (images == nullptr || images->is_null()) set_member(emitter, "images", Json::object());
        images = find_member(&emitter, "images");
        if (!images->is_object()) {
            fail(codes::kWrongType, fmt::format("images must be an object, but is {}", kind_of(*images)),
                 R"(write {"name.png": "path/to/name.png"})", pointer);
        }
        if (images->emplace(name, name).second)
            result_.image_origins.emplace(child_pointer(pointer, name), origin);
    }

    PreparedLempo result_;
    Diagnostics errors_;
};

}  // namespace

bool looks_like_lempo(const Json& saved) {
    return saved.is_array() ? std::any_of(saved.begin(), saved.end(), looks_like_document)
                            : looks_like_document(saved);
}

Json wrap_lempo(Json saved) {
    Json effect = {{"version", contracts::kSchemaVersion}, {"emitters", Json::array()}};
    Json& emitters = effect["emitters"];
    if (saved.is_array()) {
        for (Json& document : saved) emitters.push_back(emitter_for(std::move(document)));
    } else {
        emitters.push_back(emitter_for(std::move(saved)));
    }
    return effect;
}

Json unwrap_lempo(const Json& effect, bool as_list) {
    Json documents = Json::array();
    for (const Json& emitter : effect.at("emitters")) documents.push_back(emitter.at("effect"));
    return std::move(as_list ? documents : documents.front());
}

std::string unwrap_lempo_pointer(std::string_view pointer, bool as_list) {
    constexpr std::string_view kEmitters = "/emitters";
    constexpr std::string_view kDocument = "/effect/";
    if (!pointer.starts_with(kEmitters)) return {};
    pointer.remove_prefix(kEmitters.size());
    const std::string_view index = pointer.substr(0, pointer.find('/', 1));
    pointer.remove_prefix(index.size());
    std::string saved(as_list ? index : "");
    if (pointer.starts_with(kDocument)) saved += pointer.substr(kDocument.size() - 1);
    return saved;
}

PreparedLempo prepare_lempo_emitters(Json& effect) {
    return Preparer().prepare(effect);
}

}  // namespace nebula
