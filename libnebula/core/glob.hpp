#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace nebula {

// A pattern for paths, with *, ?, [a-z], {a,b}, and ** for any number of folders. As in .gitignore, one with
// no slash before its end matches at any depth, and one that matches a folder matches all that is in it.
// fnmatch() is not used: it has no ** and no braces, and Windows lacks it. Safe on an untrusted pattern.
class Glob {
public:
    // Throws Error, with the code bad-config, for a pattern that is malformed or could match nothing.
    explicit Glob(std::string_view pattern);

    // `path` has / between its parts.
    bool matches(std::string_view path) const;

private:
    using Parts = std::vector<std::string>;

    std::vector<Parts> alternatives_;
};

}  // namespace nebula
