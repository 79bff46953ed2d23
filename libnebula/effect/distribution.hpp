#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "libnebula/effect/fields.hpp"

namespace nebula {

// A field that holds a bare value, a Constant, or another distribution.
struct Distribution {
    // Reports a distribution that is not among those `allowed`.
    Distribution(const Fields& of, std::string_view field,
                 std::initializer_list<const contracts::Type*> allowed);

    bool is(const contracts::Type& type) const { return fields && &fields->type() == &type; }
    Range range(std::string_view from, std::string_view to) const {
        return {fields->number(from), fields->number(to)};
    }
    // Reports that the bare value is not what was `expected`.
    void refuse(std::string_view expected) const;

    const Fields& owner;
    std::string_view name;
    const Json* bare;  // the value itself, or that of a Constant; null when there is neither
    std::string pointer;
    std::optional<Fields> fields;  // of the distribution, if it is one
};

// A number, a Constant or a Range.
Range read_range(const Fields& owner, std::string_view name);

}  // namespace nebula
