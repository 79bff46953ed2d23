// bytes -> document -> migrated -> assets resolved.
#pragma once

#include <functional>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "libnebula/core/text_reader.hpp"
#include "libnebula/document/lempo_emitters.hpp"
#include "nebula/document.hpp"

namespace nebula {

struct AssetUse {
    Asset asset;
    std::vector<std::string> pointers;  // within the effect
};

using AssetUses = std::map<AssetRef, AssetUse>;

// An effect at the current version, with its assets in hand, and what is known of the file it came from.
class DocumentState {
public:
    // Throws when the text cannot be read, is no effect, or lacks an asset that it must have.
    DocumentState(SourceText source, const AssetResolver& resolver, const DocumentOptions& options);

    // Everything that was saved, with the editor's wrapper if there was one. For a Lempo file, the effect.
    Json& root() { return *root_; }
    Json& effect() { return *effect_; }
    const Json& effect() const { return *effect_; }
    const AssetUses& assets() const { return assets_; }
    const Diagnostics& warnings() const { return warnings_; }
    const Limits& limits() const { return limits_; }

    const SourceText& source() const { return source_; }
    TextForm form() const { return form_; }
    // A Lempo file has no schema version of its own, and gives the current one.
    int saved_version() const { return saved_version_; }
    bool saved_with_refs() const { return saved_with_refs_; }
    // False when loading left the value as it was saved.
    bool was_rewritten() const { return was_rewritten_; }
    void note_rewritten() { was_rewritten_ = true; }

    // Whether the text was a Lempo document or a list of them, which effect() wraps.
    bool is_lempo_file() const { return lempo_form_ != LempoForm::none; }
    // Such a file in its own form, healed. Throws when it has since been made invalid.
    Json lempo_file() const;
    // What healing changed in the documents of Lempo emitters, placed and in file order.
    const Diagnostics& healing() const { return lempo_.healing; }
    // The oldest among those documents: empty when one had no version, and the current one when none is
    // older.
    const std::string& saved_lempo_version() const { return lempo_.oldest_version; }

    // Takes diagnostics that point into the effect, and points them into the file as it was saved.
    Diagnostics placed(Diagnostics diagnostics) const;

    // Runs `work`, and does the same to the diagnostics that it throws.
    void placing_errors(const std::function<void()>& work) const;

private:
    enum class LempoForm { none, single, list };

    void find_effect();
    std::string saved_pointer(const std::string& pointer) const;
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
    LempoForm lempo_form_ = LempoForm::none;
    PreparedLempo lempo_;
    AssetUses assets_;
    Diagnostics warnings_;
    int saved_version_ = 0;
    bool saved_with_refs_ = false;
    bool was_rewritten_ = false;
};

Document document_of(DocumentState state);
DocumentState& state_of(const Document& document);

}  // namespace nebula
