#include <utf8proc.h>

#include <cstdlib>
#include <memory>

#include "libhost/effects/near_names.hpp"

namespace nebula {

std::string fold_name(const std::string& name) {
    utf8proc_uint8_t* folded = nullptr;
    const utf8proc_ssize_t length =
        utf8proc_map(reinterpret_cast<const utf8proc_uint8_t*>(name.data()), std::ssize(name), &folded,
                     static_cast<utf8proc_option_t>(UTF8PROC_COMPOSE | UTF8PROC_CASEFOLD));
    const std::unique_ptr<void, decltype(&std::free)> owner(folded, std::free);
    return length < 0 ? name : reinterpret_cast<const char*>(folded);
}

}  // namespace nebula
