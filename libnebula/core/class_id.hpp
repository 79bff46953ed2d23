#pragma once

namespace nebula {

// Tells classes apart without RTTI, which the player is built without: the names would weigh on every page.
using ClassId = const void*;

template <typename Class>
ClassId class_id() {
    static char tag;
    return &tag;
}

}  // namespace nebula
