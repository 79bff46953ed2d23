#include "libnebula/check/golden/source_hash.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <vector>

#include "libnebula/check/golden/appearance.hpp"
#include "libnebula/core/json_writer.hpp"
#include "libnebula/core/text.hpp"
#include "libnebula/document/asset_sites.hpp"
#include "libnebula/kinds/parts.hpp"

namespace nebula::golden {
namespace {

bool says_nothing(const std::string& key, const Json& value) {
    return key == "children" || key == "id" || key == "name" || key == "cache" ||
           (key == "isEnabled" && value == true);
}

std::string spelling_of(const Json& scalar) {
    if (scalar.is_number()) return fmt::format("{:.12g}", scalar.get<double>());
    const std::string text = write_json(scalar, kCompactJson);
    const bool is_colour = text.starts_with("\"#");
    return is_colour ? to_lower(text) : text;
}

}  // namespace

SourceHasher::SourceHasher(const Json& effect, const AssetContents& named) : named_(named) {
    for (const Part& part : list_parts(effect)) {
        if (part.role == Part::Role::zone) zones_.insert(part.json);
    }
}

std::string SourceHasher::hash_of(const Json& emitter) const {
    std::string text;
    append(emitter, text);
    return short_hash(text);
}

void SourceHasher::append(const Json& value, std::string& text) const {
    if (const std::string* ref = ref_text(value)) {
        text += named_.contains(*ref) ? named_.at(*ref) : *ref;
    } else if (value.is_object()) {
        append_members(value, text);
    } else if (value.is_array()) {
        text += '[';
        for (const Json& item : value) append(item, text);
        text += ']';
    } else {
        text += spelling_of(value);
    }
    text += ',';
}

void SourceHasher::append_members(const Json& object, std::string& text) const {
    std::vector<std::string> keys;
    for (const auto& item : object.items()) {
        if (!says_nothing(item.key(), item.value())) keys.push_back(item.key());
    }
    if (!zones_.contains(&object)) std::sort(keys.begin(), keys.end());
    text += '{';
    for (const std::string& key : keys) {
        append_json_string(text, key);
        append(object.at(key), text);
    }
    text += '}';
}

}  // namespace nebula::golden
