#include "libnebula/core/credit_json.hpp"

#include <nlohmann/json.hpp>

#include <utility>

namespace nebula {
namespace {

constexpr std::pair<std::string_view, std::string Credit::*> kParts[] = {
    {"license", &Credit::license}, {"author", &Credit::author}, {"source", &Credit::source}};

}  // namespace

Json to_json(const Credit& credit) {
    Json json = Json::object();
    for (const auto& [name, part] : kParts) {
        if (!(credit.*part).empty()) set_member(json, name, credit.*part);
    }
    return json;
}

Credit credit_from(const Json& json) {
    Credit credit;
    for (const auto& [name, part] : kParts) {
        const Json* text = find_member(&json, name);
        if (text != nullptr && text->is_string()) credit.*part = text->get<std::string>();
    }
    return credit;
}

}  // namespace nebula
