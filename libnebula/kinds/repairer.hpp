#pragma once

#include <functional>
#include <set>
#include <string>

#include "libnebula/kinds/parts.hpp"

namespace nebula {

// Whether a field holds a number or a list of them. It may be null.
bool takes_numbers(const contracts::Field* field);

// Changes an effect's JSON, and notes each change. These are the repairs that suit every kind.
class Repairer {
public:
    // `named` has the codes of the optional repairs that are wanted.
    explicit Repairer(const std::set<std::string, std::less<>>& named) : named_(named) {}

    bool wants(const Code& code) const { return named_.contains(code.name); }
    void note(std::string change, std::string pointer);
    void replace(Json& value, Json better, const std::string& pointer);

    // Turns text that spells a number into that number, in a list too.
    void unquote(Json& value, const std::string& pointer);
    void unquote_numbers(const Part& part, const std::function<bool(const std::string& key)>& is_numeric);
    // If it is wanted: choices that are one letter off.
    void correct_names(const Part& part);

    Diagnostics notes;

private:
    const std::set<std::string, std::less<>>& named_;
};

}  // namespace nebula
