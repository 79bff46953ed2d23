#pragma once

#include <cstdint>

namespace nebula {

// Which of three-nebula's renderers the sprites of its own emitters follow: SpriteRenderer or GPURenderer.
enum class Look : std::uint8_t { sprite, gpu };

}  // namespace nebula
