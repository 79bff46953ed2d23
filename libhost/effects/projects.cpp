#include "libhost/effects/projects.hpp"

#include <exception>
#include <map>
#include <mutex>
#include <string>

#include "libhost/effects/find_config.hpp"
#include "libhost/files/paths.hpp"

namespace nebula {
namespace {

namespace fs = std::filesystem;

// Works each value out once. What that throws is thrown to every caller.
template <typename Value>
class Memo {
public:
    template <typename Make>
    const Value& get(const fs::path& key, const Make& make) {
        const std::lock_guard lock(mutex_);
        const auto [entry, is_new] = outcomes_.try_emplace(key.native());
        Outcome& outcome = entry->second;
        try {
            if (is_new) outcome.value = make();
        } catch (...) {
            outcome.failure = std::current_exception();
        }
        if (outcome.failure) std::rethrow_exception(outcome.failure);
        return outcome.value;
    }

private:
    struct Outcome {
        Value value;
        std::exception_ptr failure;
    };

    std::mutex mutex_;
    std::map<fs::path::string_type, Outcome> outcomes_;
};

}  // namespace

struct Projects::State {
    Memo<fs::path> real_folders;
    Memo<Config> configs;
    Memo<fs::path> package_folders;
    Memo<PackageRelease> releases;
};

Projects::Projects() : state_(std::make_shared<State>()) {}

const fs::path& Projects::real_folder(const fs::path& folder) const {
    return state_->real_folders.get(folder, [&] { return identity_of(folder); });
}

const Config& Projects::config_in(const fs::path& folder, const Limits& limits) const {
    return state_->configs.get(folder, [&] { return find_config(folder, limits); });
}

const PackageRelease& Projects::release_in(const fs::path& folder, std::string_view package,
                                           const Limits& limits) const {
    const fs::path& start =
        state_->package_folders.get(folder, [&] { return nearest_package_folder(folder); });
    return state_->releases.get(start / package,
                                [&] { return find_package_release(start, package, limits); });
}

}  // namespace nebula
