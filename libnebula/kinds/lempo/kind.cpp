#include "libnebula/kinds/lempo/kind.hpp"

#include "libnebula/kinds/lempo/spec.hpp"
#include "libnebula/kinds/parts.hpp"

namespace nebula::lempo {
namespace {

class LempoKind : public Kind {
public:
    const contracts::Type& type() const override { return contracts::kLempoEmitter; }
    std::string_view name() const override { return "lempo"; }

    void prepare(Json& emitter, const std::string& pointer, Preparation& preparation) const override {
        prepare_emitter(emitter, pointer, preparation);
    }

    void read(const Json& json, const EmitterPlace& place, const Reading& reading) const override {
        const Fields fields(&json, place.pointer, type(), reading.found);
        auto& emitter = reading.add<LempoEmitter>(place);
        read_emitter(fields, emitter);
        finish_reading(fields, emitter);
    }

    // Lempo checks no keys, so its document has no parts.
    void list_parts(const Part& emitter, PartLister& lister) const override {
        Kind::list_parts(emitter, lister);
        lister.add(emitter, "position", contracts::kVector);
    }
};

}  // namespace

const Kind& kind() {
    static const LempoKind lempo;
    return lempo;
}

}  // namespace nebula::lempo
