// Tells what some bytes are meant to be, without reading them as an effect.
#include <nlohmann/json.hpp>

#include <initializer_list>

#include "libnebula/core/text_reader.hpp"
#include "libnebula/document/lempo_file.hpp"
#include "nebula/document.hpp"

namespace nebula {
namespace {

// Whether the text has one of the signs, with or without quotes and spaces.
bool mentions(std::string_view text, std::initializer_list<std::string_view> signs) {
    for (const std::string_view sign : signs) {
        const std::string_view key = sign.substr(0, sign.find(':'));
        for (std::size_t at = text.find(key); at != std::string_view::npos; at = text.find(key, at + 1)) {
            std::string found(text.substr(at, key.size() + 64));
            std::erase_if(found, [](char c) { return c <= ' ' || c == '"' || c == '\''; });
            if (found.starts_with(sign)) return true;
        }
    }
    return false;
}

// Lempo's keys are common words, so the text decides only where there is no value to look at.
bool may_be_lempo(const SourceText& source) {
    if (!mentions(source.text(), {"emitter:{", "states:["})) return false;
    try {
        return looks_like_lempo(read_text(source, {}));
    } catch (const Error&) {
        return mentions(source.text(), {"type:2d", "type:3d", "role:birth", "role:death", "emissionZone:{"});
    }
}

}  // namespace

// A zip archive starts with PK. One that is cut off after a byte is still a damaged bundle, and not bad JSON.
bool looks_like_bundle(std::string_view bytes) {
    return bytes.starts_with("PK") || bytes == "P";
}

bool may_be_effect(std::string_view text) {
    try {
        const SourceText source(FileContent::borrow(text));
        return mentions(source.text(), {"emitters:[", "particleSystemState:{", "headerState:{"}) ||
               may_be_lempo(source);
    } catch (const Error&) {
        // Text in an encoding that cannot be read is given the benefit of the doubt, so that its failure is
        // reported.
        return true;
    }
}

}  // namespace nebula
