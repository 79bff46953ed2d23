// Emitters that never emit or never stop, told without running them.
#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "libnebula/kinds/classic/forecast.hpp"

namespace nebula::classic {
namespace {

std::optional<Diagnostic> why_silent(const ClassicEmitter& spec) {
    const ClassicEmitter* parent = spec.parent;
    const auto silent = [&](const std::string& cause, std::string fix, const char* key) {
        return diagnose(codes::kNeverEmits, "this emitter emits nothing: " + cause, std::move(fix),
                        spec.pointer + key);
    };
    if (spec.rate.most() <= 0) {
        return silent("its count is always 0",
                      "a count never reaches particlesMax; use 1 and 1 for one particle", "/rate");
    }
    if (spec.life <= contracts::kStep && parent == nullptr)
        return silent("its life is over at once", "use null for endless", "/life");
    if (spec.trigger == Trigger::death && sure_life(*parent) == kEndless) {
        return silent("its parent's particles never die", "give the parent a Life initializer", "/trigger");
    }
    if (spec.is_burst) return std::nullopt;
    if (spec.emit_seconds <= contracts::kStep) {
        // A death child with no end would never stop.
        return silent("totalEmitTimes is over at once",
                      spec.trigger == Trigger::death ? "use 1 for a burst" : "use null for endless",
                      "/totalEmitTimes");
    }

    const double interval = spec.rate.interval.least();
    if (spec.trigger == Trigger::death && interval > contracts::kStep) {
        return silent(
            "a death child is released after its first step if it has no particles, and its interval is "
            "longer",
            "set \"totalEmitTimes\": 1 for a burst", "/rate");
    }
    const bool rides = parent != nullptr && spec.trigger == Trigger::spawn;
    const double seconds = std::min(emission_seconds(spec), rides ? particle_life(*parent).most() : kEndless);
    if (interval < seconds || seconds <= 0) return std::nullopt;
    return silent(fmt::format("it waits {} s between emissions, and emits for only {} s", interval, seconds),
                  "perSecondMin and perSecondMax are seconds between emissions; for 10 a second, use 0.1",
                  "/rate");
}

void check_emitter(const ClassicEmitter& spec, Diagnostics& found) {
    // Whatever is below a silent emitter never runs.
    if (spec.trigger == Trigger::never) return;
    if (const std::optional<Diagnostic> silence = why_silent(spec)) return found.push_back(*silence);
    if (spec.trigger == Trigger::death && emission_seconds(spec) == kEndless) {
        found.push_back(
            diagnose(codes::kDeathChildNeverStops,
                     "this death child never stops emitting, so particles grow until the instance cap",
                     "set \"totalEmitTimes\": 1 for a burst, or give it a time in seconds", spec.pointer));
    }
    for (const ClassicEmitter* child : spec.children) check_emitter(*child, found);
}

}  // namespace

void ClassicEmitter::check(Diagnostics& found) const {
    check_emitter(*this, found);
}

}  // namespace nebula::classic
