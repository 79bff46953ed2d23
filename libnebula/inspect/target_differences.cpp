#include "libnebula/effect/browser.hpp"
#include "nebula/compare.hpp"

namespace nebula {

std::vector<std::string> target_differences(const Target& before, const Target& after) {
    return differences(Browser(before), Browser(after));
}

}  // namespace nebula
