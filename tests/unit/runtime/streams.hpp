// An emitter of each kind that gives two white squares in each step. They head along +x at 100, for a second.
#pragma once

#include <string>

#include "nebula/effect.hpp"

namespace nebula::test {

inline const std::string kClassicStream =
    R"({"rate":{"particlesMin":2,"particlesMax":2,"perSecondMin":0.001},"damping":0,
    "initializers":[{"type":"Life","properties":{"min":1}},{"type":"RadialVelocity","properties":{"radius":100,"x":1,"y":0,"z":0,"theta":0}}],
    "behaviours":[]})";

inline const std::string kModulesStream = R"({"kind":"modules","size":[10,10],
    "spawn":[{"type":"RateSpawn","rate":119.8,"velocity":[100,0]}]})";

inline const std::string kLempoStream = R"({"kind":"lempo","effect":{"version":"1.2","type":"2d",
    "emitter":{"mode":"Infinite","flow":119.8,"emissionZone":{"shape":"Point"},"gravity":{"x":0,"y":0},
               "propagationCone":{"direction":0,"spread":0}},
    "states":[{"role":"birth","duration":1,"shape":"square","appearance":{},"movement":{"minSpeed":100,"maxSpeed":100}},
              {"role":"death","duration":0.01,"shape":"square","appearance":{},"movement":{"minSpeed":100,"maxSpeed":100}}]}})";

// `emitters` are the items of a list, as JSON.
inline Effect effect_of_emitters(const std::string& emitters) {
    return Effect(read_document(R"({"emitters":[)" + emitters + "]}", MemoryResolver()));
}

}  // namespace nebula::test
