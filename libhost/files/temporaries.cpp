#include "libhost/files/temporaries.hpp"

#include <mutex>
#include <set>

namespace nebula {
namespace {

namespace fs = std::filesystem;

struct Registry {
    std::shared_mutex interrupts;
    std::mutex mutex;
    std::set<std::string> paths;
};

// Never destroyed, since an interrupt may come while the process exits.
Registry& registry() {
    static Registry& the_one = *new Registry;
    return the_one;
}

void remove_quietly(const fs::path& path) {
    std::error_code ignored;
    fs::remove_all(path, ignored);
}

}  // namespace

Temporary::Temporary(fs::path path) : path_(std::move(path)) {
    const std::lock_guard lock(registry().mutex);
    registry().paths.insert(path_.string());
}

Temporary::~Temporary() {
    if (path_.empty()) return;
    remove_quietly(path_);
    forget();
}

void Temporary::forget() {
    const std::lock_guard lock(registry().mutex);
    registry().paths.erase(path_.string());
    path_.clear();
}

std::shared_lock<std::shared_mutex> delay_interrupts() {
    return std::shared_lock(registry().interrupts);
}

void remove_all_temporaries() {
    registry().interrupts.lock();
    registry().mutex.lock();
    for (const std::string& path : registry().paths) remove_quietly(path);
}

}  // namespace nebula
