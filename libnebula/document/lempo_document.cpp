#include "libnebula/document/lempo_document.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "libnebula/contracts/generated/lempo_schema.hpp"
#include "libnebula/core/json_writer.hpp"
#include "libnebula/core/text.hpp"
#include "libnebula/core/text_reader.hpp"
#include "libnebula/document/json_schema.hpp"

namespace nebula {
namespace {

using contracts::kLempoVersion;
using Names = std::vector<std::string>;

const Json& file_schema() {
    static const Json schema = read_text(SourceText(FileContent(std::string(contracts::kLempoSchema))), {});
    return schema;
}

const Json& schema_of(const Json& parent, const char* key) {
    return parent.at("properties").at(key);
}

Json default_of(const Json& schema) {
    if (const Json* value = find_member(&schema, "default")) return *value;
    Json object = Json::object();
    for (const auto& [key, member] : schema.at("properties").items()) object.emplace(key, default_of(member));
    return object;
}

bool is_absent(const Json* value) {
    return value == nullptr || value->is_null();
}

std::string read_version(const Json* version, const std::string& pointer) {
    if (is_absent(version)) return {};
    // The number 1.0 is printed as 1.
    std::string text = version->is_string() ? version->get<std::string>()
                       : *version == 1      ? "1.0"
                                            : quote(*version);
    if (text == "1.0" || text == "1.1" || text == kLempoVersion) return text;
    const bool is_newer = parse_release(text) > parse_release(kLempoVersion);
    fail(is_newer ? codes::kNewerVersion : codes::kBadVersion,
         fmt::format("the Lempo version is {}, and only 1.0, 1.1 and {} are read", quote(*version),
                     kLempoVersion),
         is_newer ? "update Nebula" : "write one of those", pointer);
}

// Lempo once wrote ease-in-out as easeInOut.
std::string_view renamed_easing(const Json* easing) {
    if (easing == nullptr) return {};
    if (*easing == "easeIn") return "ease-in";
    if (*easing == "easeOut") return "ease-out";
    return *easing == "easeInOut" ? "ease-in-out" : "";
}

class Healer {
public:
    Healed heal(Json& document, const std::string& pointer) && {
        heal_version(document, pointer);
        heal_choice(document, "type", file_schema(), pointer);
        const Json* emitter = find_member(&document, "emitter");
        if (emitter == nullptr || !emitter->is_object())
            replace(document, "emitter", Json::object(), pointer, Severity::warning);
        heal_emitter(document.at("emitter"), pointer + "/emitter");
        Json* states = find_member(&document, "states");
        for (std::size_t i = 0; states != nullptr && states->is_array() && i < states->size(); ++i) {
            if ((*states)[i].is_object()) heal_state((*states)[i], child_pointer(pointer + "/states", i));
        }
        return std::move(result_);
    }

private:
    void heal_version(Json& document, const std::string& pointer) {
        const Json* version = find_member(&document, "version");
        result_.saved_version = read_version(version, pointer + "/version");
        if (result_.saved_version == kLempoVersion && version->is_string()) return;
        replace(document, "version", kLempoVersion, pointer, Severity::info, Place::first);
    }

    void heal_choice(Json& object, const char* key, const Json& object_schema, const std::string& pointer) {
        const Json& schema = schema_of(object_schema, key);
        const Json& allowed = schema.at("enum");
        const Json* value = find_member(&object, key);
        if (value != nullptr && std::find(allowed.begin(), allowed.end(), *value) != allowed.end()) return;
        replace(object, key, default_of(schema), pointer, Severity::warning);
        result_.changes.back().fix =
            "if that is not what you meant, use one of " + listed(choices_of(schema));
    }

    void heal_emitter(Json& emitter, const std::string& pointer) {
        const Json& schema = schema_of(file_schema(), "emitter");
        Json* blending = find_member(&emitter, "blendingMode");
        if (blending != nullptr && blending->is_string() && blending->get_ref<const std::string&>().empty())
            *blending = nullptr;
        fill(emitter, schema, {"blendingMode", "seed", "trails", "material"}, "emitter", pointer);
    }

    void heal_state(Json& state, const std::string& pointer) {
        if (const std::string_view easing = renamed_easing(find_member(&state, "easing")); !easing.empty())
            replace(state, "easing", easing, pointer, Severity::warning);
        heal_choice(state, "easing", schema_of(file_schema(), "states").at("items"), pointer);
        const Json* shape = find_member(&state, "shape");
        if (shape == nullptr || !shape->is_string()) return;
        const std::string lower = to_lower(shape->get_ref<const std::string&>());
        if (*shape != lower) replace(state, "shape", lower, pointer, Severity::info);
    }

    // Gives each of `keys` that is missing or null its default, and does the same within those that are
    // there.
    void fill(Json& object, const Json& schema, const Names& keys, std::string_view name,
              const std::string& pointer) {
        Names filled;
        for (const std::string& key : keys) {
            const Json& member_schema = schema_of(schema, key.c_str());
            Json* member = find_member(&object, key);
            if (is_absent(member)) {
                set_member(object, key, default_of(member_schema));
                filled.push_back(key);
            } else if (member->is_object() && member_schema.contains("properties")) {
                Names inner;
                for (const auto& item : member_schema.at("properties").items()) inner.push_back(item.key());
                fill(*member, member_schema, inner, key, child_pointer(pointer, key));
            }
        }
        if (!filled.empty()) note_filled(filled, name, pointer);
    }

    void note_filled(const Names& keys, std::string_view name, const std::string& pointer) {
        constexpr std::size_t kMostNamed = 4;
        std::string named = join(std::span(keys).first(std::min(keys.size(), kMostNamed)), ", ");
        if (keys.size() > kMostNamed) named += " and " + counted(keys.size() - kMostNamed, "more key");
        result_.changes.push_back(diagnose(
            codes::kLempoHealed, fmt::format("{} got the default for {}", name, named), {}, pointer));
    }

    void replace(Json& object, std::string_view key, Json value, const std::string& pointer,
                 Severity severity, Place place = Place::last) {
        const Json* old = find_member(&object, key);
        Diagnostic change = diagnose(codes::kLempoHealed,
                                     fmt::format("{} was {}, and became {}", key,
                                                 old != nullptr ? quote(*old) : "missing", quote(value)),
                                     {}, child_pointer(pointer, key));
        change.severity = severity;
        result_.changes.push_back(std::move(change));
        set_member(object, key, std::move(value), place);
    }

    Healed result_;
};

}  // namespace

Healed heal_lempo(Json& document, const std::string& pointer) {
    return Healer().heal(document, pointer);
}

Json default_lempo_trails() {
    return default_of(schema_of(schema_of(file_schema(), "emitter"), "trails"));
}

Diagnostics validate_lempo(const Json& document, const std::string& pointer) {
    return check_schema(file_schema(), document, codes::kLempoInvalid, "a Lempo effect", pointer);
}

}  // namespace nebula
