// bytes -> document -> migrated -> assets resolved.
#pragma once

#include <functional>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "libnebula/core/text_reader.hpp"
#include "nebula/resolver.hpp"

namespace nebula {

class RemoteResolver;

struct DocumentOptions {
    Limits limits;
    // How much an asset that cannot be had matters. After a warning it stays as it was written.
    Severity missing_asset = Severity::error;
    // Assets are still looked up, but none becomes a ref.
    bool keep_assets_as_written = false;
    // Is asked for what cannot be had locally. With none, nothing is fetched.
    std::shared_ptr<const RemoteResolver> remote;
};

struct AssetUse {
    Asset asset;
    std::vector<std::string> pointers;  // within the effect
};

using AssetUses = std::map<AssetRef, AssetUse>;

// An effect at the current version, with its assets in hand, and what is known of the file it came from.
class Document {
public:
    // Throws when the text cannot be read, is no effect, or lacks an asset that it must have.
    Document(SourceText source, const AssetResolver& resolver, const DocumentOptions& options);

    // Everything that was saved, with the editor's wrapper if there was one.
    Json& root() { return *root_; }
    Json& effect() { return *effect_; }
    const Json& effect() const { return *effect_; }
    const AssetUses& assets() const { return assets_; }
    const Diagnostics& warnings() const { return warnings_; }
    const Limits& limits() const { return limits_; }

    const SourceText& source() const { return source_; }
    TextForm form() const { return form_; }
    int saved_version() const { return saved_version_; }
    bool saved_with_refs() const { return saved_with_refs_; }
    // False when loading left the value as it was saved.
    bool was_rewritten() const { return was_rewritten_; }
    void note_rewritten() { was_rewritten_ = true; }

    // Takes diagnostics that point into the effect, and points them into the file as it was saved.
    Diagnostics placed(Diagnostics diagnostics) const;

    // Runs `work`, and does the same to the diagnostics that it throws.
    void placing_errors(const std::function<void()>& work) const;

private:
    void find_effect();
    void migrate_and_resolve(const AssetResolver& resolver, const DocumentOptions& options);

    struct Deleter {
        void operator()(Json* json) const;
    };

    SourceText source_;
    Limits limits_;
    TextForm form_{};
    std::unique_ptr<Json, Deleter> root_;
    Json* effect_ = nullptr;
    std::string effect_pointer_;
    AssetUses assets_;
    Diagnostics warnings_;
    int saved_version_ = 0;
    bool saved_with_refs_ = false;
    bool was_rewritten_ = false;
};

}  // namespace nebula
