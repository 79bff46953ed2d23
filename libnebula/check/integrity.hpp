#pragma once

#include <map>
#include <mutex>

#include "libnebula/document/document.hpp"

namespace nebula {

// Finds damaged images: a matching hash does not make a texture sound.
// Threads may share one checker, which remembers its verdict on each hash.
class ImageChecker {
public:
    Diagnostics check(Document& document);

private:
    Diagnostics verdict_on(const Asset& asset, const Limits& limits);

    std::mutex mutex_;
    std::map<AssetRef, Diagnostics> verdicts_;
};

}  // namespace nebula
