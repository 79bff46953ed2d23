#include "libbundle/text_patch.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <optional>
#include <unordered_map>
#include <utility>
#include <vector>

#include "libbundle/text_outline.hpp"
#include "libnebula/core/errors.hpp"
#include "libnebula/core/text.hpp"
#include "libnebula/core/text_reader.hpp"

namespace nebula {
namespace {

[[noreturn]] void refuse_patch(const PatchRefusal& refusal, const std::string& cause) {
    fail(codes::kCannotRewrite, refusal.lead + ": " + cause, refusal.fix);
}

[[noreturn]] void refuse_losing_comments(const PatchRefusal& refusal) {
    refuse_patch(refusal, "a value that must go has comments, which would be lost");
}

bool breaks_line(std::string_view space) {
    return space.find_first_of("\r\n") != std::string_view::npos;
}

// Space without its empty lines.
std::string_view last_line_of(std::string_view space) {
    const std::size_t end = space.find_last_of("\r\n");
    if (end == std::string_view::npos) return space;
    return space.substr(end > 0 && space.substr(end - 1, 2) == "\r\n" ? end - 1 : end);
}

// How the entries of one object or list are set apart.
struct Spacing {
    std::string_view between;  // after a comma
    std::string_view colon;
};

Spacing spacing_of(const Outline& container, Spacing outer) {
    if (container.entries.empty()) return outer;
    const OutlineEntry& last = container.entries.back();
    const bool has_plain_colon = trim(last.colon) == ":" && !breaks_line(last.colon);
    const std::string_view colon = has_plain_colon ? last.colon : outer.colon;
    if (container.entries.size() > 1 || breaks_line(last.space)) return {last_line_of(last.space), colon};
    return {colon.ends_with(' ') ? " " : "", colon};
}

// One entry of a value: a member, or an item with no key.
struct Member {
    const std::string* key;
    const Json* value;
};

std::vector<Member> members_of(const Json& container) {
    std::vector<Member> members;
    for (auto item = container.begin(); item != container.end(); ++item)
        members.push_back({container.is_object() ? &item.key() : nullptr, &*item});
    return members;
}

// For each wanted member, the index of the saved one whose text it takes over. A new key that stands where a
// lost one stood is that member renamed.
std::vector<std::optional<std::size_t>> match_members(const std::vector<Member>& saved,
                                                      const std::vector<Member>& wanted) {
    std::unordered_map<std::string_view, std::size_t> unmatched;
    for (std::size_t i = 0; i < saved.size() && saved[i].key != nullptr; ++i)
        unmatched.emplace(*saved[i].key, i);
    std::vector<std::optional<std::size_t>> matches(wanted.size());
    for (std::size_t i = 0; i < wanted.size() && wanted[i].key != nullptr; ++i) {
        if (const auto same = unmatched.extract(*wanted[i].key)) matches[i] = same.mapped();
    }
    for (std::size_t i = 0; i < std::min(saved.size(), wanted.size()); ++i) {
        if (!matches[i] && (saved[i].key == nullptr || unmatched.contains(*saved[i].key))) matches[i] = i;
    }
    return matches;
}

// A key in the quotes of `model`, which is another key of the text.
std::string spell_key(const std::string& key, std::string_view model) {
    const auto is_plain = [](char c) { return is_letter(c) || c == '$' || c == '_'; };
    if (model.empty() || model.front() == '"' || key.empty() ||
        !std::all_of(key.begin(), key.end(), is_plain))
        return write_json(key, kCompactJson);
    return model.front() == '\'' ? "'" + key + "'" : key;
}

class Patcher {
public:
    Patcher(JsonStyle style, const JsonSubstitute& substitute, const PatchRefusal& refusal)
        : style_(std::move(style)), substitute_(substitute), refusal_(refusal) {}

    std::string patch(std::string_view text, const Outline& outline, const Json& saved,
                      const Json& wanted) && {
        const auto start = static_cast<std::size_t>(outline.text.data() - text.data());
        out_ = text.substr(0, start);
        patch_value(outline, saved, wanted, {"", ":"});
        out_ += text.substr(start + outline.text.size());
        return std::move(out_);
    }

private:
    std::optional<std::string> substitute_for(const Json& value) const {
        return substitute_ && value.is_object() ? substitute_(value) : std::nullopt;
    }

    void patch_value(const Outline& outline, const Json& saved, const Json& wanted, Spacing spacing) {
        if (std::optional<std::string> text = substitute_for(wanted))
            return patch_value(outline, saved, Json(std::move(*text)), spacing);
        const bool has_layout = !saved.empty() || outline.has_comment;
        if (saved.is_structured() && saved.type() == wanted.type() && has_layout)
            return patch_entries(outline, members_of(saved), members_of(wanted),
                                 spacing_of(outline, spacing));
        if (saved == wanted) {
            out_ += outline.text;
            return;
        }
        if (outline.has_comment) refuse_losing_comments(refusal_);
        write_new(wanted, spacing);
    }

    void patch_entries(const Outline& outline, const std::vector<Member>& saved,
                       const std::vector<Member>& wanted, Spacing spacing) {
        const std::vector<OutlineEntry>& entries = outline.entries;
        const auto matches = match_members(saved, wanted);
        check_keeps_comments(entries, matches);
        const bool ends_with_comma = !entries.empty() && !entries.back().comma.empty();
        const std::string_view key_model = entries.empty() ? "" : entries.front().key;
        const OutlineEntry added{.colon = spacing.colon};
        write_ending_line(outline.opener);
        for (std::size_t i = 0; i < wanted.size(); ++i) {
            const OutlineEntry& entry = matches[i] ? entries[*matches[i]] : added;
            // The space after the opening bracket belongs to that place, and not to the entry that stood
            // there.
            const std::string_view own_space = matches[i].value_or(0) > 0 ? entry.space : spacing.between;
            write_after_comment(i == 0 && !entries.empty() ? entries.front().space : own_space);
            write_entry(entry, matches[i] ? &saved[*matches[i]] : nullptr, wanted[i], key_model, spacing);
            write_comma(entry.comma, i + 1 < wanted.size() || ends_with_comma);
            write_ending_line(entry.trailing_comment);
        }
        write_after_comment(outline.closer);
    }

    void check_keeps_comments(const std::vector<OutlineEntry>& entries,
                              const std::vector<std::optional<std::size_t>>& matches) const {
        std::vector<bool> is_kept(entries.size());
        for (const std::optional<std::size_t>& match : matches) {
            if (match) is_kept[*match] = true;
        }
        for (std::size_t i = 0; i < entries.size(); ++i) {
            if (!is_kept[i] && entries[i].has_comment()) refuse_losing_comments(refusal_);
        }
    }

    // `saved` is null for an entry that is new.
    void write_entry(const OutlineEntry& entry, const Member* saved, const Member& wanted,
                     std::string_view key_model, Spacing spacing) {
        out_ += entry.comments;
        if (wanted.key != nullptr) {
            const bool keeps_key = saved != nullptr && *saved->key == *wanted.key;
            out_ += keeps_key ? std::string(entry.key) : spell_key(*wanted.key, key_model);
            out_ += entry.colon;
        }
        if (saved == nullptr) return write_new(*wanted.value, spacing);
        patch_value(entry.value, *saved->value, *wanted.value, spacing);
    }

    // `saved` is the old comma with what stood before it, or is empty. What stood before it stays either way.
    void write_comma(std::string_view saved, bool is_needed) {
        out_ += saved.substr(0, saved.size() - 1);
        if (is_needed) out_ += ',';
    }

    // Text that may end in a line comment, after which only a line break can follow.
    void write_ending_line(std::string_view text) {
        out_ += text;
        is_in_line_comment_ = text.find("//") != std::string_view::npos;
    }

    // Breaks the line first, if a line comment would otherwise swallow the text.
    void write_after_comment(std::string_view text) {
        const std::string_view space = text.substr(0, text.find_first_not_of(" \t\r\n"));
        if (std::exchange(is_in_line_comment_, false) && !breaks_line(space)) out_ += style_.newline;
        out_ += text;
    }

    // A value that has no text yet: on one line among neighbours that share one, and otherwise indented.
    void write_new(const Json& value, Spacing spacing) {
        if (!value.is_structured() || value.empty() || substitute_for(value)) {
            out_ += write_json(value, kCompactJson, substitute_);
            return;
        }
        const bool is_indented = breaks_line(spacing.between);
        const std::string between = std::string(spacing.between) + (is_indented ? style_.indent : "");
        out_ += value.is_object() ? '{' : '[';
        for (auto item = value.begin(); item != value.end(); ++item) {
            if (item != value.begin()) out_ += ',';
            if (item != value.begin() || is_indented) out_ += between;
            if (value.is_object()) out_.append(spell_key(item.key(), {})).append(spacing.colon);
            write_new(*item, {between, spacing.colon});
        }
        if (is_indented) out_ += spacing.between;
        out_ += value.is_object() ? '}' : ']';
    }

    JsonStyle style_;
    const JsonSubstitute& substitute_;
    const PatchRefusal& refusal_;
    std::string out_;
    bool is_in_line_comment_ = false;
};

// The result replaces the user's only copy, so it is read back before it is trusted.
bool reads_as(const std::string& text, const Json& wanted, const JsonSubstitute& substitute,
              const Limits& limits) {
    const Json read = read_text(SourceText(FileContent::borrow(text)), limits);
    return write_json(read, kCompactJson) == write_json(wanted, kCompactJson, substitute);
}

}  // namespace

std::string patch_text(const SourceText& source, const Limits& limits, const Json& wanted,
                       const PatchRefusal& refusal, const JsonSubstitute& substitute) {
    const Json saved = read_text(source, limits);
    const Outline outline = outline_of(source);
    std::string text = Patcher(detect_json_style(outline.text), substitute, refusal)
                           .patch(source.text(), outline, saved, wanted);
    if (!reads_as(text, wanted, substitute, limits)) refuse_patch(refusal, "its layout cannot be kept");
    return text;
}

}  // namespace nebula
