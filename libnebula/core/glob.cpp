#include "libnebula/core/glob.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "libnebula/core/errors.hpp"
#include "libnebula/core/text.hpp"

namespace nebula {
namespace {

constexpr std::size_t kLongestGlob = 1024;
constexpr std::size_t kMostAlternatives = 256;
constexpr std::string_view kAnyFolders = "**";

[[noreturn]] void refuse_glob(std::string_view pattern, std::string_view cause) {
    fail(codes::kBadConfig, fmt::format("the glob \"{}\" {}", clip(pattern), cause));
}

// "a.{js,ts}" is "a.js" and "a.ts". The first closing brace ends an innermost pair.
std::vector<std::string> expand_braces(const std::string& pattern) {
    std::vector<std::string> waiting{pattern};
    std::vector<std::string> expanded;
    while (!waiting.empty()) {
        const std::string text = std::move(waiting.back());
        waiting.pop_back();
        const std::size_t close = text.find('}');
        const std::size_t open = text.rfind('{', close);
        if ((open == std::string::npos) != (close == std::string::npos))
            refuse_glob(pattern, "has a brace with no partner");
        if (open == std::string::npos) {
            expanded.push_back(text);
            continue;
        }
        const std::string_view choices = std::string_view(text).substr(open + 1, close - open - 1);
        for (const std::string_view choice : split(choices, ','))
            waiting.push_back(text.substr(0, open).append(choice).append(text, close + 1));
        if (waiting.size() + expanded.size() > kMostAlternatives)
            refuse_glob(pattern, "has too many alternatives");
    }
    return expanded;
}

std::vector<std::string> parts_of_path(std::string_view path) {
    std::vector<std::string> parts;
    for (const std::string_view part : split(path, '/')) {
        if (!part.empty() && part != ".") parts.emplace_back(part);
    }
    return parts;
}

// Removes the first character of `text`. Sequences of UTF-8 sort as their code points do.
std::string_view take_character(std::string_view& text) {
    const std::string_view character = text.substr(0, std::max<std::size_t>(utf8_length(text), 1));
    text.remove_prefix(character.size());
    return character;
}

bool is_in_class(std::string_view members, std::string_view character) {
    const bool is_negated = members.starts_with('!') || members.starts_with('^');
    if (is_negated) members.remove_prefix(1);
    while (!members.empty()) {
        const std::string_view first = take_character(members);
        const bool is_range = members.size() > 1 && members.front() == '-';
        if (is_range) members.remove_prefix(1);
        const std::string_view last = is_range ? take_character(members) : first;
        if (character >= first && character <= last) return !is_negated;
    }
    return is_negated;
}

// Removes one item of the pattern and one character of the name, and tells whether they agree.
bool take_match(std::string_view& pattern, std::string_view& name) {
    const std::string_view character = take_character(name);
    const std::size_t close = pattern.starts_with('[') ? pattern.find(']', 2) : std::string_view::npos;
    if (close == std::string_view::npos) {
        const std::string_view wanted = take_character(pattern);
        return wanted == "?" || wanted == character;
    }
    const std::string_view members = pattern.substr(1, close - 1);
    pattern.remove_prefix(close + 1);
    return is_in_class(members, character);
}

// Only the latest star is ever tried again, which keeps the work quadratic at worst.
bool matches_name(std::string_view pattern, std::string_view name) {
    // Web frameworks name folders [slug].
    if (pattern == name) return true;
    std::optional<std::string_view> after_star;
    std::string_view star_end;
    while (!name.empty()) {
        if (pattern.starts_with('*')) {
            pattern.remove_prefix(1);
            after_star = pattern;
            star_end = name;
        } else if (pattern.empty() || !take_match(pattern, name)) {
            if (!after_star) return false;
            take_character(star_end);
            pattern = *after_star;
            name = star_end;
        }
    }
    return pattern.find_first_not_of('*') == std::string_view::npos;
}

// Whether the pattern matches the path's first names, however many.
bool matches_start(const std::vector<std::string>& pattern, const std::vector<std::string>& names) {
    // Each count of names that the parts so far can match, rising.
    std::vector<std::size_t> counts{0};
    for (const std::string& part : pattern) {
        std::vector<std::size_t> next;
        if (part == kAnyFolders) {
            for (std::size_t count = counts.front(); count <= names.size(); ++count) next.push_back(count);
        } else {
            for (const std::size_t count : counts) {
                if (count < names.size() && matches_name(part, names[count])) next.push_back(count + 1);
            }
        }
        if (next.empty()) return false;
        counts = std::move(next);
    }
    return true;
}

}  // namespace

Glob::Glob(std::string_view pattern) {
    if (pattern.size() > kLongestGlob) refuse_glob(pattern, "is too long");
    if (pattern.starts_with('!')) refuse_glob(pattern, "starts with !, and a glob cannot be negated");
    std::string text(pattern);
    std::replace(text.begin(), text.end(), '\\', '/');
    for (const std::string& alternative : expand_braces(text)) {
        Parts parts = parts_of_path(alternative);
        if (parts.empty()) refuse_glob(pattern, "names nothing");
        const bool is_anchored = alternative.find('/') < alternative.find_last_not_of('/');
        if (!is_anchored) parts.emplace(parts.begin(), kAnyFolders);
        alternatives_.push_back(std::move(parts));
    }
}

bool Glob::matches(std::string_view path) const {
    const Parts names = parts_of_path(path);
    return std::any_of(alternatives_.begin(), alternatives_.end(),
                       [&](const Parts& parts) { return matches_start(parts, names); });
}

}  // namespace nebula
