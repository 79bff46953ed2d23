// Splits any JavaScript or TypeScript into rough tokens. Unlike Scanner it refuses nothing, so that it can
// tell the shape of a script that is app code, or is broken.
#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

namespace nebula {

struct ScriptToken {
    enum class Kind { word, text, symbol };

    Kind kind = Kind::symbol;
    std::string_view spelling;  // of a text, without its quotes. Of a symbol, one character or =>
    std::size_t depth = 0;      // the brackets around it; a bracket is outside itself
    bool starts_line = false;
};

// Comments are left out. It stops after a million tokens, which no effect's script comes near.
std::vector<ScriptToken> split_script(std::string_view script);

}  // namespace nebula
