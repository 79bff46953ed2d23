// Generated from contracts.json by scripts/generate-contracts. Do not edit.
// clang-format off
#pragma once

#include <array>
#include <limits>
#include <span>
#include <string_view>

namespace nebula::contracts {

inline constexpr std::string_view kRelease = "13.3.0";
inline constexpr double kStep = 0.0167;
inline constexpr std::size_t kMaxStepsPerTick = 6;
inline constexpr std::size_t kMaxInstances = 2000;
inline constexpr std::size_t kMaxDepth = 4;

inline constexpr std::array<std::string_view, 22> kRecordFields{{
    "emitter",
    "instance",
    "spawn",
    "x",
    "y",
    "z",
    "vx",
    "vy",
    "vz",
    "rx",
    "ry",
    "rz",
    "r",
    "g",
    "b",
    "alpha",
    "scale",
    "radius",
    "mass",
    "age",
    "life",
    "frame",
}};

inline constexpr std::array<std::string_view, 22> kEasings{{
    "easeLinear",
    "easeInQuad",
    "easeOutQuad",
    "easeInOutQuad",
    "easeInCubic",
    "easeOutCubic",
    "easeInOutCubic",
    "easeInQuart",
    "easeOutQuart",
    "easeInOutQuart",
    "easeInSine",
    "easeOutSine",
    "easeInOutSine",
    "easeInExpo",
    "easeOutExpo",
    "easeInOutExpo",
    "easeInCirc",
    "easeOutCirc",
    "easeInOutCirc",
    "easeInBack",
    "easeOutBack",
    "easeInOutBack",
}};

inline constexpr std::array<std::string_view, 6> kBlendModes{{
    "AdditiveBlending",
    "NormalBlending",
    "NoBlending",
    "SubtractiveBlending",
    "MultiplyBlending",
    "CustomBlending",
}};

inline constexpr std::array<std::string_view, 3> kInheritModes{{
    "always",
    "onCreate",
    "none",
}};

inline constexpr std::array<std::string_view, 2> kOrphanPolicies{{
    "detach",
    "kill",
}};

inline constexpr std::array<std::string_view, 2> kTriggers{{
    "spawn",
    "death",
}};

inline constexpr std::array<std::string_view, 3> kCrossTypes{{
    "dead",
    "bound",
    "cross",
}};

enum class FieldType {
    number, numbers, boolean, lifetime, angle, colours, choice, text, asset, object, list, any
};

struct Field {
    std::string_view name;
    FieldType type;
    bool required;
    double fallback;  // the value when it is absent: NaN for none, 0 or 1 for a boolean, an index for a choice
    std::span<const std::string_view> choices;
    std::string_view since;  // the first release of three-nebula that reads it; empty for all
};

struct Type {
    std::string_view name;
    std::span<const Field> fields;
    std::string_view since;
};

inline constexpr double kNone = std::numeric_limits<double>::quiet_NaN();

inline constexpr std::array<Field, 4> kEffectFields{{
    {"version", FieldType::number, false, kNone, {}, ""},
    {"preParticles", FieldType::number, false, 500.0, {}, ""},
    {"integrationType", FieldType::any, false, kNone, {}, ""},
    {"emitters", FieldType::list, true, kNone, {}, ""},
}};
inline constexpr Type kEffect{"Effect", kEffectFields, ""};

inline constexpr std::array<Field, 13> kEmitterFields{{
    {"rate", FieldType::object, true, kNone, {}, ""},
    {"initializers", FieldType::list, true, kNone, {}, ""},
    {"behaviours", FieldType::list, true, kNone, {}, ""},
    {"emitterBehaviours", FieldType::list, false, kNone, {}, ""},
    {"position", FieldType::object, false, kNone, {}, ""},
    {"rotation", FieldType::object, false, kNone, {}, ""},
    {"totalEmitTimes", FieldType::lifetime, false, kNone, {}, ""},
    {"life", FieldType::lifetime, false, kNone, {}, ""},
    {"damping", FieldType::number, false, 0.006, {}, "11.1.0"},
    {"children", FieldType::list, false, kNone, {}, "13.1.0"},
    {"inherit", FieldType::object, false, kNone, {}, ""},
    {"orphanPolicy", FieldType::choice, false, 0.0, kOrphanPolicies, ""},
    {"trigger", FieldType::choice, false, 0.0, kTriggers, ""},
}};
inline constexpr Type kEmitter{"Emitter", kEmitterFields, ""};

inline constexpr std::array<Field, 4> kRateFields{{
    {"particlesMin", FieldType::numbers, false, 1.0, {}, ""},
    {"particlesMax", FieldType::number, false, kNone, {}, ""},
    {"perSecondMin", FieldType::numbers, false, 1.0, {}, ""},
    {"perSecondMax", FieldType::number, false, kNone, {}, ""},
}};
inline constexpr Type kRate{"Rate", kRateFields, ""};

inline constexpr std::array<Field, 3> kVectorFields{{
    {"x", FieldType::number, false, 0.0, {}, ""},
    {"y", FieldType::number, false, 0.0, {}, ""},
    {"z", FieldType::number, false, 0.0, {}, ""},
}};
inline constexpr Type kVector{"Vector", kVectorFields, ""};

inline constexpr std::array<Field, 3> kInheritFields{{
    {"position", FieldType::choice, false, 0.0, kInheritModes, ""},
    {"rotation", FieldType::choice, false, 2.0, kInheritModes, ""},
    {"scale", FieldType::choice, false, 2.0, kInheritModes, ""},
}};
inline constexpr Type kInherit{"Inherit", kInheritFields, ""};

inline constexpr std::array<Field, 17> kMaterialFields{{
    {"color", FieldType::any, false, kNone, {}, ""},
    {"opacity", FieldType::number, false, 1.0, {}, ""},
    {"blending", FieldType::choice, false, 0.0, kBlendModes, ""},
    {"premultipliedAlpha", FieldType::boolean, false, 0.0, {}, ""},
    {"alphaTest", FieldType::number, false, 0.0, {}, ""},
    {"visible", FieldType::boolean, false, 1.0, {}, ""},
    {"transparent", FieldType::boolean, false, 1.0, {}, ""},
    {"depthTest", FieldType::boolean, false, 1.0, {}, ""},
    {"depthWrite", FieldType::boolean, false, 1.0, {}, ""},
    {"colorWrite", FieldType::boolean, false, 1.0, {}, ""},
    {"sizeAttenuation", FieldType::boolean, false, 1.0, {}, ""},
    {"side", FieldType::number, false, 0.0, {}, ""},
    {"blendSrc", FieldType::number, false, 204.0, {}, ""},
    {"blendDst", FieldType::number, false, 205.0, {}, ""},
    {"blendEquation", FieldType::number, false, 100.0, {}, ""},
    {"blendColor", FieldType::any, false, kNone, {}, ""},
    {"blendAlpha", FieldType::number, false, 0.0, {}, ""},
}};
inline constexpr Type kMaterial{"Material", kMaterialFields, ""};

inline constexpr std::array<Field, 2> kItemFields{{
    {"type", FieldType::text, true, kNone, {}, ""},
    {"properties", FieldType::object, true, kNone, {}, ""},
}};
inline constexpr Type kItem{"Item", kItemFields, ""};

inline constexpr std::array<const Type*, 7> kObjects{{
    &kEffect,
    &kEmitter,
    &kRate,
    &kVector,
    &kInherit,
    &kMaterial,
    &kItem,
}};

inline constexpr std::array<Field, 1> kPositionFields{{
    {"zoneType", FieldType::text, true, kNone, {}, ""},
}};
inline constexpr Type kPosition{"Position", kPositionFields, ""};

inline constexpr std::array<Field, 5> kRotationFields{{
    {"x", FieldType::number, false, 0.0, {}, ""},
    {"y", FieldType::number, false, 0.0, {}, ""},
    {"z", FieldType::number, false, 0.0, {}, ""},
    {"useEmitterRotation", FieldType::boolean, false, 1.0, {}, ""},
    {"isEnabled", FieldType::boolean, false, 1.0, {}, ""},
}};
inline constexpr Type kRotation{"Rotation", kRotationFields, "11.0.0"};

inline constexpr std::array<Field, 4> kLifeFields{{
    {"min", FieldType::numbers, false, 1.0, {}, ""},
    {"max", FieldType::number, false, kNone, {}, ""},
    {"center", FieldType::boolean, false, 0.0, {}, ""},
    {"isEnabled", FieldType::boolean, false, 1.0, {}, ""},
}};
inline constexpr Type kLife{"Life", kLifeFields, ""};

inline constexpr std::array<Field, 4> kRadiusFields{{
    {"width", FieldType::numbers, false, 1.0, {}, ""},
    {"height", FieldType::number, false, kNone, {}, ""},
    {"center", FieldType::boolean, false, 0.0, {}, ""},
    {"isEnabled", FieldType::boolean, false, 1.0, {}, ""},
}};
inline constexpr Type kRadius{"Radius", kRadiusFields, ""};

inline constexpr std::array<Field, 4> kMassFields{{
    {"min", FieldType::numbers, false, 1.0, {}, ""},
    {"max", FieldType::number, false, kNone, {}, ""},
    {"center", FieldType::boolean, false, 0.0, {}, ""},
    {"isEnabled", FieldType::boolean, false, 1.0, {}, ""},
}};
inline constexpr Type kMass{"Mass", kMassFields, ""};

inline constexpr std::array<Field, 4> kBodyFields{{
    {"body", FieldType::any, false, kNone, {}, ""},
    {"width", FieldType::number, false, kNone, {}, ""},
    {"height", FieldType::number, false, kNone, {}, ""},
    {"isEnabled", FieldType::boolean, false, 1.0, {}, ""},
}};
inline constexpr Type kBody{"Body", kBodyFields, ""};

inline constexpr std::array<Field, 3> kBodySpriteFields{{
    {"texture", FieldType::asset, false, kNone, {}, ""},
    {"materialProperties", FieldType::object, false, kNone, {}, ""},
    {"isEnabled", FieldType::boolean, false, 1.0, {}, ""},
}};
inline constexpr Type kBodySprite{"BodySprite", kBodySpriteFields, ""};

inline constexpr std::array<Field, 3> kTextureFields{{
    {"texture", FieldType::asset, false, kNone, {}, ""},
    {"materialProperties", FieldType::object, false, kNone, {}, ""},
    {"isEnabled", FieldType::boolean, false, 1.0, {}, ""},
}};
inline constexpr Type kTexture{"Texture", kTextureFields, ""};

inline constexpr std::array<Field, 5> kPolarVelocityFields{{
    {"polarRadius", FieldType::number, false, 1.0, {}, ""},
    {"polarTheta", FieldType::number, false, 0.0, {}, ""},
    {"polarPhi", FieldType::number, false, 0.0, {}, ""},
    {"velocityTheta", FieldType::number, false, kNone, {}, ""},
    {"isEnabled", FieldType::boolean, false, 1.0, {}, ""},
}};
inline constexpr Type kPolarVelocity{"PolarVelocity", kPolarVelocityFields, ""};

inline constexpr std::array<Field, 6> kRadialVelocityFields{{
    {"radius", FieldType::numbers, false, 1.0, {}, ""},
    {"x", FieldType::number, false, 0.0, {}, ""},
    {"y", FieldType::number, false, 0.0, {}, ""},
    {"z", FieldType::number, false, 0.0, {}, ""},
    {"theta", FieldType::number, false, kNone, {}, ""},
    {"isEnabled", FieldType::boolean, false, 1.0, {}, ""},
}};
inline constexpr Type kRadialVelocity{"RadialVelocity", kRadialVelocityFields, ""};

inline constexpr std::array<Field, 5> kVectorVelocityFields{{
    {"x", FieldType::number, false, 0.0, {}, ""},
    {"y", FieldType::number, false, 0.0, {}, ""},
    {"z", FieldType::number, false, 0.0, {}, ""},
    {"theta", FieldType::number, false, kNone, {}, ""},
    {"isEnabled", FieldType::boolean, false, 1.0, {}, ""},
}};
inline constexpr Type kVectorVelocity{"VectorVelocity", kVectorVelocityFields, ""};

inline constexpr std::array<const Type*, 11> kInitializers{{
    &kPosition,
    &kRotation,
    &kLife,
    &kRadius,
    &kMass,
    &kBody,
    &kBodySprite,
    &kTexture,
    &kPolarVelocity,
    &kRadialVelocity,
    &kVectorVelocity,
}};

inline constexpr std::array<Field, 5> kAlphaFields{{
    {"alphaA", FieldType::numbers, false, 1.0, {}, ""},
    {"alphaB", FieldType::numbers, false, kNone, {}, ""},
    {"life", FieldType::lifetime, false, kNone, {}, ""},
    {"easing", FieldType::choice, false, 0.0, kEasings, ""},
    {"isEnabled", FieldType::boolean, false, 1.0, {}, ""},
}};
inline constexpr Type kAlpha{"Alpha", kAlphaFields, ""};

inline constexpr std::array<Field, 8> kAttractionFields{{
    {"x", FieldType::number, false, 0.0, {}, ""},
    {"y", FieldType::number, false, 0.0, {}, ""},
    {"z", FieldType::number, false, 0.0, {}, ""},
    {"force", FieldType::number, false, 100.0, {}, ""},
    {"radius", FieldType::number, false, 1000.0, {}, ""},
    {"life", FieldType::lifetime, false, kNone, {}, ""},
    {"easing", FieldType::choice, false, 0.0, kEasings, ""},
    {"isEnabled", FieldType::boolean, false, 1.0, {}, ""},
}};
inline constexpr Type kAttraction{"Attraction", kAttractionFields, ""};

inline constexpr std::array<Field, 5> kColorFields{{
    {"colorA", FieldType::colours, false, kNone, {}, ""},
    {"colorB", FieldType::colours, false, kNone, {}, ""},
    {"life", FieldType::lifetime, false, kNone, {}, ""},
    {"easing", FieldType::choice, false, 0.0, kEasings, ""},
    {"isEnabled", FieldType::boolean, false, 1.0, {}, ""},
}};
inline constexpr Type kColor{"Color", kColorFields, ""};

inline constexpr std::array<Field, 6> kCrossZoneFields{{
    {"zoneType", FieldType::text, true, kNone, {}, ""},
    {"zoneParams", FieldType::any, true, kNone, {}, ""},
    {"crossType", FieldType::choice, false, 0.0, kCrossTypes, ""},
    {"life", FieldType::lifetime, false, kNone, {}, ""},
    {"easing", FieldType::choice, false, 0.0, kEasings, ""},
    {"isEnabled", FieldType::boolean, false, 1.0, {}, ""},
}};
inline constexpr Type kCrossZone{"CrossZone", kCrossZoneFields, ""};

inline constexpr std::array<Field, 6> kForceFields{{
    {"fx", FieldType::number, false, 0.0, {}, ""},
    {"fy", FieldType::number, false, 0.0, {}, ""},
    {"fz", FieldType::number, false, 0.0, {}, ""},
    {"life", FieldType::lifetime, false, kNone, {}, ""},
    {"easing", FieldType::choice, false, 0.0, kEasings, ""},
    {"isEnabled", FieldType::boolean, false, 1.0, {}, ""},
}};
inline constexpr Type kForce{"Force", kForceFields, ""};

inline constexpr std::array<Field, 4> kGravityFields{{
    {"gravity", FieldType::number, false, kNone, {}, ""},
    {"life", FieldType::lifetime, false, kNone, {}, ""},
    {"easing", FieldType::choice, false, 0.0, kEasings, ""},
    {"isEnabled", FieldType::boolean, false, 1.0, {}, ""},
}};
inline constexpr Type kGravity{"Gravity", kGravityFields, ""};

inline constexpr std::array<Field, 7> kRandomDriftFields{{
    {"x", FieldType::number, false, 0.0, {}, ""},
    {"y", FieldType::number, false, 0.0, {}, ""},
    {"z", FieldType::number, false, 0.0, {}, ""},
    {"delay", FieldType::numbers, false, 0.03, {}, ""},
    {"life", FieldType::lifetime, false, kNone, {}, ""},
    {"easing", FieldType::choice, false, 0.0, kEasings, ""},
    {"isEnabled", FieldType::boolean, false, 1.0, {}, ""},
}};
inline constexpr Type kRandomDrift{"RandomDrift", kRandomDriftFields, ""};

inline constexpr std::array<Field, 8> kRepulsionFields{{
    {"x", FieldType::number, false, 0.0, {}, ""},
    {"y", FieldType::number, false, 0.0, {}, ""},
    {"z", FieldType::number, false, 0.0, {}, ""},
    {"force", FieldType::number, false, 100.0, {}, ""},
    {"radius", FieldType::number, false, 1000.0, {}, ""},
    {"life", FieldType::lifetime, false, kNone, {}, ""},
    {"easing", FieldType::choice, false, 0.0, kEasings, ""},
    {"isEnabled", FieldType::boolean, false, 1.0, {}, ""},
}};
inline constexpr Type kRepulsion{"Repulsion", kRepulsionFields, ""};

inline constexpr std::array<Field, 6> kRotateFields{{
    {"x", FieldType::angle, false, kNone, {}, ""},
    {"y", FieldType::angle, false, kNone, {}, ""},
    {"z", FieldType::angle, false, kNone, {}, ""},
    {"life", FieldType::lifetime, false, kNone, {}, ""},
    {"easing", FieldType::choice, false, 0.0, kEasings, ""},
    {"isEnabled", FieldType::boolean, false, 1.0, {}, ""},
}};
inline constexpr Type kRotate{"Rotate", kRotateFields, ""};

inline constexpr std::array<Field, 5> kScaleFields{{
    {"scaleA", FieldType::numbers, false, 1.0, {}, ""},
    {"scaleB", FieldType::numbers, false, kNone, {}, ""},
    {"life", FieldType::lifetime, false, kNone, {}, ""},
    {"easing", FieldType::choice, false, 0.0, kEasings, ""},
    {"isEnabled", FieldType::boolean, false, 1.0, {}, ""},
}};
inline constexpr Type kScale{"Scale", kScaleFields, ""};

inline constexpr std::array<Field, 8> kSpringFields{{
    {"x", FieldType::number, false, 0.0, {}, ""},
    {"y", FieldType::number, false, 0.0, {}, ""},
    {"z", FieldType::number, false, 0.0, {}, ""},
    {"spring", FieldType::number, false, 0.1, {}, ""},
    {"friction", FieldType::number, false, 0.98, {}, ""},
    {"life", FieldType::lifetime, false, kNone, {}, ""},
    {"easing", FieldType::choice, false, 0.0, kEasings, ""},
    {"isEnabled", FieldType::boolean, false, 1.0, {}, ""},
}};
inline constexpr Type kSpring{"Spring", kSpringFields, ""};

inline constexpr std::array<Field, 12> kVortexFields{{
    {"x", FieldType::number, false, 0.0, {}, ""},
    {"y", FieldType::number, false, 0.0, {}, ""},
    {"z", FieldType::number, false, 0.0, {}, ""},
    {"axisX", FieldType::number, false, 0.0, {}, ""},
    {"axisY", FieldType::number, false, 0.0, {}, ""},
    {"axisZ", FieldType::number, false, 1.0, {}, ""},
    {"swirl", FieldType::number, false, 400.0, {}, ""},
    {"pull", FieldType::number, false, 0.0, {}, ""},
    {"falloff", FieldType::number, false, 1.0, {}, ""},
    {"life", FieldType::lifetime, false, kNone, {}, ""},
    {"easing", FieldType::choice, false, 0.0, kEasings, ""},
    {"isEnabled", FieldType::boolean, false, 1.0, {}, ""},
}};
inline constexpr Type kVortex{"Vortex", kVortexFields, "13.3.0"};

inline constexpr std::array<Field, 6> kCurlNoiseFields{{
    {"scale", FieldType::number, false, 0.01, {}, ""},
    {"strength", FieldType::number, false, 100.0, {}, ""},
    {"seed", FieldType::number, false, 1.0, {}, ""},
    {"life", FieldType::lifetime, false, kNone, {}, ""},
    {"easing", FieldType::choice, false, 0.0, kEasings, ""},
    {"isEnabled", FieldType::boolean, false, 1.0, {}, ""},
}};
inline constexpr Type kCurlNoise{"CurlNoise", kCurlNoiseFields, "13.3.0"};

inline constexpr std::array<const Type*, 13> kBehaviours{{
    &kAlpha,
    &kAttraction,
    &kColor,
    &kCrossZone,
    &kForce,
    &kGravity,
    &kRandomDrift,
    &kRepulsion,
    &kRotate,
    &kScale,
    &kSpring,
    &kVortex,
    &kCurlNoise,
}};

inline constexpr std::array<Field, 6> kBoxZoneFields{{
    {"x", FieldType::number, false, kNone, {}, ""},
    {"y", FieldType::number, false, kNone, {}, ""},
    {"z", FieldType::number, false, kNone, {}, ""},
    {"width", FieldType::number, false, kNone, {}, ""},
    {"height", FieldType::number, false, kNone, {}, ""},
    {"depth", FieldType::number, false, kNone, {}, ""},
}};
inline constexpr Type kBoxZone{"BoxZone", kBoxZoneFields, ""};

inline constexpr std::array<Field, 6> kLineZoneFields{{
    {"x1", FieldType::number, false, kNone, {}, ""},
    {"y1", FieldType::number, false, kNone, {}, ""},
    {"z1", FieldType::number, false, kNone, {}, ""},
    {"x2", FieldType::number, false, kNone, {}, ""},
    {"y2", FieldType::number, false, kNone, {}, ""},
    {"z2", FieldType::number, false, kNone, {}, ""},
}};
inline constexpr Type kLineZone{"LineZone", kLineZoneFields, ""};

inline constexpr std::array<Field, 2> kMeshZoneFields{{
    {"bounds", FieldType::object, true, kNone, {}, ""},
    {"scale", FieldType::number, false, 1.0, {}, ""},
}};
inline constexpr Type kMeshZone{"MeshZone", kMeshZoneFields, ""};

inline constexpr std::array<Field, 3> kPointZoneFields{{
    {"x", FieldType::number, false, 0.0, {}, ""},
    {"y", FieldType::number, false, 0.0, {}, ""},
    {"z", FieldType::number, false, 0.0, {}, ""},
}};
inline constexpr Type kPointZone{"PointZone", kPointZoneFields, ""};

inline constexpr std::array<Field, 4> kSphereZoneFields{{
    {"x", FieldType::number, false, kNone, {}, ""},
    {"y", FieldType::number, false, kNone, {}, ""},
    {"z", FieldType::number, false, kNone, {}, ""},
    {"radius", FieldType::number, false, kNone, {}, ""},
}};
inline constexpr Type kSphereZone{"SphereZone", kSphereZoneFields, ""};

inline constexpr std::array<Field, 5> kRingZoneFields{{
    {"x", FieldType::number, false, 0.0, {}, ""},
    {"y", FieldType::number, false, 0.0, {}, ""},
    {"z", FieldType::number, false, 0.0, {}, ""},
    {"innerRadius", FieldType::number, false, 0.0, {}, ""},
    {"outerRadius", FieldType::number, false, 100.0, {}, ""},
}};
inline constexpr Type kRingZone{"RingZone", kRingZoneFields, "13.3.0"};

inline constexpr std::array<Field, 4> kDiscZoneFields{{
    {"x", FieldType::number, false, 0.0, {}, ""},
    {"y", FieldType::number, false, 0.0, {}, ""},
    {"z", FieldType::number, false, 0.0, {}, ""},
    {"radius", FieldType::number, false, 100.0, {}, ""},
}};
inline constexpr Type kDiscZone{"DiscZone", kDiscZoneFields, "13.3.0"};

inline constexpr std::array<Field, 5> kConeZoneFields{{
    {"x", FieldType::number, false, 0.0, {}, ""},
    {"y", FieldType::number, false, 0.0, {}, ""},
    {"z", FieldType::number, false, 0.0, {}, ""},
    {"radius", FieldType::number, false, 100.0, {}, ""},
    {"height", FieldType::number, false, 100.0, {}, ""},
}};
inline constexpr Type kConeZone{"ConeZone", kConeZoneFields, "13.3.0"};

inline constexpr std::array<Field, 5> kCylinderZoneFields{{
    {"x", FieldType::number, false, 0.0, {}, ""},
    {"y", FieldType::number, false, 0.0, {}, ""},
    {"z", FieldType::number, false, 0.0, {}, ""},
    {"radius", FieldType::number, false, 100.0, {}, ""},
    {"height", FieldType::number, false, 100.0, {}, ""},
}};
inline constexpr Type kCylinderZone{"CylinderZone", kCylinderZoneFields, "13.3.0"};

inline constexpr std::array<const Type*, 9> kZones{{
    &kBoxZone,
    &kLineZone,
    &kMeshZone,
    &kPointZone,
    &kSphereZone,
    &kRingZone,
    &kDiscZone,
    &kConeZone,
    &kCylinderZone,
}};

}  // namespace nebula::contracts
