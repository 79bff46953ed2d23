#pragma once

#include <cstddef>
#include <string_view>

namespace nebula::platform {

// The size of a huge page. Below it, neither such pages nor mapping a file pay for themselves.
inline constexpr std::size_t kLargeSize = 2 << 20;

// Gives back the memory behind a part of a mapped file. Reading that part again reloads it.
void release_mapped_pages(std::string_view part);

}  // namespace nebula::platform
