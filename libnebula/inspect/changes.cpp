#include <nlohmann/json.hpp>

#include <algorithm>
#include <set>

#include "libnebula/core/json_writer.hpp"
#include "libnebula/document/asset_sites.hpp"
#include "libnebula/document/document_state.hpp"
#include "libnebula/kinds/parts.hpp"
#include "nebula/inspect.hpp"

namespace nebula {
namespace {

using Pairs = std::vector<std::pair<std::size_t, std::size_t>>;

std::string type_of(const Json& value) {
    const Json* type = find_member(&value, "type");
    return type != nullptr && type->is_string() ? type->get<std::string>() : "";
}

Change::Value value_of(const Json& value) {
    const std::string* ref = ref_text(value);
    return {write_json(value, kCompactJson), ref != nullptr ? AssetRef::parse(*ref) : std::nullopt};
}

// An item of a list, reduced to what tells how like another it is.
struct Likeness {
    explicit Likeness(const Json& item) : type(type_of(item)) {
        const auto hash = [](const Json& value) {
            return std::hash<std::string>()(write_json(value, kCompactJson));
        };
        if (!item.is_object()) members.insert(hash(item));
        for (auto member = item.begin(); item.is_object() && member != item.end(); ++member)
            members.insert(hash(*member) ^ std::hash<std::string>()(member.key()));
    }

    // 0 for items that cannot be two states of one thing.
    std::size_t to(const Likeness& other) const {
        if (type != other.type) return 0;
        std::size_t score = members == other.members ? 3 : 1;
        for (const std::size_t member : members) score += other.members.count(member);
        return score;
    }

    std::string type;
    std::set<std::size_t> members;
};

// The pairing, in order, with the greatest total likeness.
Pairs match_items(const Json& before, const Json& after) {
    constexpr std::size_t kMostCells = 1'000'000;
    const std::size_t rows = before.size(), columns = after.size();
    Pairs pairs;
    if (rows * columns > kMostCells || (rows == columns && rows > 0 && !before[0].is_structured())) {
        for (std::size_t i = 0; i < std::min(rows, columns); ++i) pairs.emplace_back(i, i);
        return pairs;
    }
    const std::vector<Likeness> old_items(before.begin(), before.end()),
        new_items(after.begin(), after.end());
    std::vector<std::vector<std::size_t>> best(rows + 1, std::vector<std::size_t>(columns + 1));
    const auto if_paired = [&](std::size_t i, std::size_t j) {
        const std::size_t score = old_items[i].to(new_items[j]);
        return score > 0 ? score + best[i + 1][j + 1] : 0;
    };
    for (std::size_t i = rows; i-- > 0;) {
        for (std::size_t j = columns; j-- > 0;)
            best[i][j] = std::max({if_paired(i, j), best[i + 1][j], best[i][j + 1]});
    }
    for (std::size_t i = 0, j = 0; i < rows && j < columns && best[i][j] > 0;) {
        if (best[i][j] == if_paired(i, j)) {
            pairs.emplace_back(i++, j++);
        } else if (best[i][j] == best[i + 1][j]) {
            ++i;
        } else {
            ++j;
        }
    }
    return pairs;
}

class ChangeFinder {
public:
    std::vector<Change> find(const Json& before, const Json& after) && {
        for (const Part& part : list_parts(after)) {
            if (part.role == Part::Role::zone) zones_.insert(part.json);
        }
        compare(before, after, {});
        return std::move(changes_);
    }

private:
    struct Place {
        std::string before, after, owner;
    };

    void compare(const Json& before, const Json& after, const Place& place) {
        const bool has_ref = ref_text(before) != nullptr || ref_text(after) != nullptr;
        if (before.is_object() && after.is_object() && !has_ref) return compare_objects(before, after, place);
        if (before.is_array() && after.is_array()) return compare_lists(before, after, place);
        if (before != after)
            changes_.push_back(
                {Change::Kind::changed, place.after, place.owner, value_of(before), value_of(after)});
    }

    void compare_objects(const Json& before, const Json& after, const Place& place) {
        const std::string owner = type_of(after).empty() ? place.owner : type_of(after);
        // Migrating adds this, so its absence from a file that was written by hand is no change.
        const auto counts = [](const auto& item) {
            return item.key() != "children" || item.value() != Json::array();
        };
        for (const auto& item : before.items()) {
            if (!after.contains(item.key()) && counts(item))
                changes_.push_back({Change::Kind::removed, child_pointer(place.before, item.key()), owner,
                                    value_of(item.value())});
        }
        for (const auto& item : after.items()) {
            const Place inner{child_pointer(place.before, item.key()), child_pointer(place.after, item.key()),
                              owner};
            if (const Json* old = find_member(&before, item.key())) {
                compare(*old, item.value(), inner);
            } else if (counts(item)) {
                changes_.push_back(
                    {Change::Kind::added, inner.after, owner, std::nullopt, value_of(item.value())});
            }
        }
        if (zones_.contains(&after) && is_reordered(before, after))
            changes_.push_back(
                {Change::Kind::reordered, place.after, owner, value_of(before), value_of(after)});
    }

    static bool is_reordered(const Json& before, const Json& after) {
        const auto shared_keys = [](const Json& of, const Json& other) {
            std::vector<std::string> keys = zone_keys(of, true);
            std::erase_if(keys, [&](const std::string& key) { return !other.contains(key); });
            return keys;
        };
        return shared_keys(before, after) != shared_keys(after, before);
    }

    void compare_lists(const Json& before, const Json& after, const Place& place) {
        Pairs pairs = match_items(before, after);
        pairs.emplace_back(before.size(), after.size());
        std::size_t i = 0, j = 0;
        for (const auto& [old_index, new_index] : pairs) {
            for (; i < old_index; ++i)
                changes_.push_back({Change::Kind::removed, child_pointer(place.before, i), type_of(before[i]),
                                    value_of(before[i])});
            for (; j < new_index; ++j)
                changes_.push_back({Change::Kind::added, child_pointer(place.after, j), type_of(after[j]),
                                    std::nullopt, value_of(after[j])});
            if (i == before.size()) return;
            compare(before[i], after[j],
                    {child_pointer(place.before, i), child_pointer(place.after, j), place.owner});
            ++i, ++j;
        }
    }

    std::set<const Json*> zones_;
    std::vector<Change> changes_;
};

}  // namespace

std::vector<Change> find_changes(const Document& before, const Document& after) {
    return ChangeFinder().find(state_of(before).effect(), state_of(after).effect());
}

}  // namespace nebula
