#include "libnebula/kinds/read_source.hpp"

#include <nlohmann/json.hpp>

#include <utility>

#include "libnebula/kinds/kind.hpp"

namespace nebula {
namespace {

// One invalid emitter does not hide the next.
void prepare_list(Json* emitters, const std::string& pointer, Preparation& preparation, Diagnostics& faults) {
    for (std::size_t i = 0; emitters != nullptr && emitters->is_array() && i < emitters->size(); ++i) {
        Json& emitter = (*emitters)[i];
        const std::string at = child_pointer(pointer, i);
        try {
            if (const Kind* kind = find_kind(built_in_kinds(), emitter))
                kind->prepare(emitter, at, preparation);
        } catch (const Error& error) {
            append(faults, error.diagnostics());
        }
        prepare_list(find_member(&emitter, "children"), at + "/children", preparation, faults);
    }
}

}  // namespace

Preparation prepare_emitters(Json& effect, const AssetResolver* files) {
    Preparation preparation{.files = files};
    Diagnostics faults;
    prepare_list(find_member(&effect, "emitters"), "/emitters", preparation, faults);
    if (!faults.empty()) throw Error(std::move(faults));
    return preparation;
}

DocumentState read_source(const SourceText& source, const AssetResolver& assets,
                          const DocumentOptions& options) {
    return {source, assets, options, prepare_emitters};
}

DocumentState read_bundled_source(const SourceText& source, const AssetResolver& assets,
                                  const DocumentOptions& options) {
    return {source, assets, options,
            [](Json& effect, const AssetResolver*) { return prepare_emitters(effect, nullptr); }};
}

Document read_document(std::string text, const AssetResolver& assets, const DocumentOptions& options) {
    check_limit(contracts::kDocumentBytesLimit, options.limits, text.size(), "the effect");
    return document_of(read_source(SourceText(FileContent(std::move(text))), assets, options));
}

}  // namespace nebula
