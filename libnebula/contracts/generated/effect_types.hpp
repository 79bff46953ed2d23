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

inline constexpr std::array<std::string_view, 22> kLempoRecordFields{{
    "x",
    "y",
    "vx",
    "vy",
    "age",
    "c0",
    "c1",
    "s0",
    "s1",
    "life",
    "z",
    "vz",
    "shape",
    "tracks",
    "dx",
    "dy",
    "dz",
    "gx",
    "gy",
    "gz",
    "sizeRatio",
    "speedRatio",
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

inline constexpr std::array<std::string_view, 2> kEmitterKinds{{
    "modules",
    "lempo",
}};

inline constexpr std::array<std::string_view, 2> kStripUvModes{{
    "stretch",
    "tile",
}};

inline constexpr std::array<std::string_view, 5> kStripBlendModes{{
    "AdditiveBlending",
    "NormalBlending",
    "NoBlending",
    "SubtractiveBlending",
    "MultiplyBlending",
}};

inline constexpr std::array<std::string_view, 3> kGainSources{{
    "none",
    "alpha",
    "scale",
}};

inline constexpr std::array<std::string_view, 2> kAreaModes{{
    "volume",
    "edge",
}};

inline constexpr std::array<std::string_view, 5> kModuleBlendModes{{
    "Normal",
    "Additive",
    "Subtract",
    "Multiply",
    "Screen",
}};

inline constexpr std::array<std::string_view, 2> kLempoTypes{{
    "2d",
    "3d",
}};

inline constexpr std::array<std::string_view, 7> kLempoBlendModes{{
    "Normal",
    "Additive",
    "Subtractive",
    "Multiply",
    "Screen",
    "Lighten",
    "Overlay",
}};

inline constexpr std::array<std::string_view, 4> kLempoEasings{{
    "linear",
    "ease-in",
    "ease-out",
    "ease-in-out",
}};

inline constexpr std::array<std::string_view, 12> kLempoShapes{{
    "circle",
    "square",
    "triangle",
    "star",
    "diamond",
    "line",
    "custom",
    "sphere",
    "cube",
    "pyramid",
    "torus",
    "billboard",
}};

enum class FieldType {
    number, numbers, boolean, lifetime, angle, colours, choice, text, asset, object, list, any,
    scalar, interval, vector, size, tint, curve, gradient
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
    bool is_ours;  // stock three-nebula does not know it, so none of its quirks apply
};

inline constexpr double kNone = std::numeric_limits<double>::quiet_NaN();

inline constexpr std::array<Field, 4> kEffectFields{{
    {"version", FieldType::number, false, kNone, {}, ""},
    {"preParticles", FieldType::number, false, 500.0, {}, ""},
    {"integrationType", FieldType::any, false, kNone, {}, ""},
    {"emitters", FieldType::list, true, kNone, {}, ""},
}};
inline constexpr Type kEffect{"Effect", kEffectFields, "", false};

inline constexpr std::array<Field, 14> kEmitterFields{{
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
    {"renderers", FieldType::list, false, kNone, {}, ""},
}};
inline constexpr Type kEmitter{"Emitter", kEmitterFields, "", false};

inline constexpr std::array<Field, 4> kRateFields{{
    {"particlesMin", FieldType::numbers, false, 1.0, {}, ""},
    {"particlesMax", FieldType::number, false, kNone, {}, ""},
    {"perSecondMin", FieldType::numbers, false, 1.0, {}, ""},
    {"perSecondMax", FieldType::number, false, kNone, {}, ""},
}};
inline constexpr Type kRate{"Rate", kRateFields, "", false};

inline constexpr std::array<Field, 3> kVectorFields{{
    {"x", FieldType::number, false, 0.0, {}, ""},
    {"y", FieldType::number, false, 0.0, {}, ""},
    {"z", FieldType::number, false, 0.0, {}, ""},
}};
inline constexpr Type kVector{"Vector", kVectorFields, "", false};

inline constexpr std::array<Field, 3> kInheritFields{{
    {"position", FieldType::choice, false, 0.0, kInheritModes, ""},
    {"rotation", FieldType::choice, false, 2.0, kInheritModes, ""},
    {"scale", FieldType::choice, false, 2.0, kInheritModes, ""},
}};
inline constexpr Type kInherit{"Inherit", kInheritFields, "", false};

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
inline constexpr Type kMaterial{"Material", kMaterialFields, "", false};

inline constexpr std::array<Field, 2> kItemFields{{
    {"type", FieldType::text, true, kNone, {}, ""},
    {"properties", FieldType::object, true, kNone, {}, ""},
}};
inline constexpr Type kItem{"Item", kItemFields, "", false};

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
inline constexpr Type kPosition{"Position", kPositionFields, "", false};

inline constexpr std::array<Field, 5> kRotationFields{{
    {"x", FieldType::number, false, 0.0, {}, ""},
    {"y", FieldType::number, false, 0.0, {}, ""},
    {"z", FieldType::number, false, 0.0, {}, ""},
    {"useEmitterRotation", FieldType::boolean, false, 1.0, {}, ""},
    {"isEnabled", FieldType::boolean, false, 1.0, {}, ""},
}};
inline constexpr Type kRotation{"Rotation", kRotationFields, "11.0.0", false};

inline constexpr std::array<Field, 4> kLifeFields{{
    {"min", FieldType::numbers, false, 1.0, {}, ""},
    {"max", FieldType::number, false, kNone, {}, ""},
    {"center", FieldType::boolean, false, 0.0, {}, ""},
    {"isEnabled", FieldType::boolean, false, 1.0, {}, ""},
}};
inline constexpr Type kLife{"Life", kLifeFields, "", false};

inline constexpr std::array<Field, 4> kRadiusFields{{
    {"width", FieldType::numbers, false, 1.0, {}, ""},
    {"height", FieldType::number, false, kNone, {}, ""},
    {"center", FieldType::boolean, false, 0.0, {}, ""},
    {"isEnabled", FieldType::boolean, false, 1.0, {}, ""},
}};
inline constexpr Type kRadius{"Radius", kRadiusFields, "", false};

inline constexpr std::array<Field, 4> kMassFields{{
    {"min", FieldType::numbers, false, 1.0, {}, ""},
    {"max", FieldType::number, false, kNone, {}, ""},
    {"center", FieldType::boolean, false, 0.0, {}, ""},
    {"isEnabled", FieldType::boolean, false, 1.0, {}, ""},
}};
inline constexpr Type kMass{"Mass", kMassFields, "", false};

inline constexpr std::array<Field, 4> kBodyFields{{
    {"body", FieldType::any, false, kNone, {}, ""},
    {"width", FieldType::number, false, kNone, {}, ""},
    {"height", FieldType::number, false, kNone, {}, ""},
    {"isEnabled", FieldType::boolean, false, 1.0, {}, ""},
}};
inline constexpr Type kBody{"Body", kBodyFields, "", false};

inline constexpr std::array<Field, 3> kBodySpriteFields{{
    {"texture", FieldType::asset, false, kNone, {}, ""},
    {"materialProperties", FieldType::object, false, kNone, {}, ""},
    {"isEnabled", FieldType::boolean, false, 1.0, {}, ""},
}};
inline constexpr Type kBodySprite{"BodySprite", kBodySpriteFields, "", false};

inline constexpr std::array<Field, 3> kTextureFields{{
    {"texture", FieldType::asset, false, kNone, {}, ""},
    {"materialProperties", FieldType::object, false, kNone, {}, ""},
    {"isEnabled", FieldType::boolean, false, 1.0, {}, ""},
}};
inline constexpr Type kTexture{"Texture", kTextureFields, "", false};

inline constexpr std::array<Field, 5> kPolarVelocityFields{{
    {"polarRadius", FieldType::number, false, 1.0, {}, ""},
    {"polarTheta", FieldType::number, false, 0.0, {}, ""},
    {"polarPhi", FieldType::number, false, 0.0, {}, ""},
    {"velocityTheta", FieldType::number, false, kNone, {}, ""},
    {"isEnabled", FieldType::boolean, false, 1.0, {}, ""},
}};
inline constexpr Type kPolarVelocity{"PolarVelocity", kPolarVelocityFields, "", false};

inline constexpr std::array<Field, 6> kRadialVelocityFields{{
    {"radius", FieldType::numbers, false, 1.0, {}, ""},
    {"x", FieldType::number, false, 0.0, {}, ""},
    {"y", FieldType::number, false, 0.0, {}, ""},
    {"z", FieldType::number, false, 0.0, {}, ""},
    {"theta", FieldType::number, false, kNone, {}, ""},
    {"isEnabled", FieldType::boolean, false, 1.0, {}, ""},
}};
inline constexpr Type kRadialVelocity{"RadialVelocity", kRadialVelocityFields, "", false};

inline constexpr std::array<Field, 5> kVectorVelocityFields{{
    {"x", FieldType::number, false, 0.0, {}, ""},
    {"y", FieldType::number, false, 0.0, {}, ""},
    {"z", FieldType::number, false, 0.0, {}, ""},
    {"theta", FieldType::number, false, kNone, {}, ""},
    {"isEnabled", FieldType::boolean, false, 1.0, {}, ""},
}};
inline constexpr Type kVectorVelocity{"VectorVelocity", kVectorVelocityFields, "", false};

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
inline constexpr Type kAlpha{"Alpha", kAlphaFields, "", false};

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
inline constexpr Type kAttraction{"Attraction", kAttractionFields, "", false};

inline constexpr std::array<Field, 5> kColorFields{{
    {"colorA", FieldType::colours, false, kNone, {}, ""},
    {"colorB", FieldType::colours, false, kNone, {}, ""},
    {"life", FieldType::lifetime, false, kNone, {}, ""},
    {"easing", FieldType::choice, false, 0.0, kEasings, ""},
    {"isEnabled", FieldType::boolean, false, 1.0, {}, ""},
}};
inline constexpr Type kColor{"Color", kColorFields, "", false};

inline constexpr std::array<Field, 6> kCrossZoneFields{{
    {"zoneType", FieldType::text, true, kNone, {}, ""},
    {"zoneParams", FieldType::any, true, kNone, {}, ""},
    {"crossType", FieldType::choice, false, 0.0, kCrossTypes, ""},
    {"life", FieldType::lifetime, false, kNone, {}, ""},
    {"easing", FieldType::choice, false, 0.0, kEasings, ""},
    {"isEnabled", FieldType::boolean, false, 1.0, {}, ""},
}};
inline constexpr Type kCrossZone{"CrossZone", kCrossZoneFields, "", false};

inline constexpr std::array<Field, 6> kForceFields{{
    {"fx", FieldType::number, false, 0.0, {}, ""},
    {"fy", FieldType::number, false, 0.0, {}, ""},
    {"fz", FieldType::number, false, 0.0, {}, ""},
    {"life", FieldType::lifetime, false, kNone, {}, ""},
    {"easing", FieldType::choice, false, 0.0, kEasings, ""},
    {"isEnabled", FieldType::boolean, false, 1.0, {}, ""},
}};
inline constexpr Type kForce{"Force", kForceFields, "", false};

inline constexpr std::array<Field, 4> kGravityFields{{
    {"gravity", FieldType::number, false, kNone, {}, ""},
    {"life", FieldType::lifetime, false, kNone, {}, ""},
    {"easing", FieldType::choice, false, 0.0, kEasings, ""},
    {"isEnabled", FieldType::boolean, false, 1.0, {}, ""},
}};
inline constexpr Type kGravity{"Gravity", kGravityFields, "", false};

inline constexpr std::array<Field, 7> kRandomDriftFields{{
    {"x", FieldType::number, false, 0.0, {}, ""},
    {"y", FieldType::number, false, 0.0, {}, ""},
    {"z", FieldType::number, false, 0.0, {}, ""},
    {"delay", FieldType::numbers, false, 0.03, {}, ""},
    {"life", FieldType::lifetime, false, kNone, {}, ""},
    {"easing", FieldType::choice, false, 0.0, kEasings, ""},
    {"isEnabled", FieldType::boolean, false, 1.0, {}, ""},
}};
inline constexpr Type kRandomDrift{"RandomDrift", kRandomDriftFields, "", false};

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
inline constexpr Type kRepulsion{"Repulsion", kRepulsionFields, "", false};

inline constexpr std::array<Field, 6> kRotateFields{{
    {"x", FieldType::angle, false, kNone, {}, ""},
    {"y", FieldType::angle, false, kNone, {}, ""},
    {"z", FieldType::angle, false, kNone, {}, ""},
    {"life", FieldType::lifetime, false, kNone, {}, ""},
    {"easing", FieldType::choice, false, 0.0, kEasings, ""},
    {"isEnabled", FieldType::boolean, false, 1.0, {}, ""},
}};
inline constexpr Type kRotate{"Rotate", kRotateFields, "", false};

inline constexpr std::array<Field, 5> kScaleFields{{
    {"scaleA", FieldType::numbers, false, 1.0, {}, ""},
    {"scaleB", FieldType::numbers, false, kNone, {}, ""},
    {"life", FieldType::lifetime, false, kNone, {}, ""},
    {"easing", FieldType::choice, false, 0.0, kEasings, ""},
    {"isEnabled", FieldType::boolean, false, 1.0, {}, ""},
}};
inline constexpr Type kScale{"Scale", kScaleFields, "", false};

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
inline constexpr Type kSpring{"Spring", kSpringFields, "", false};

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
inline constexpr Type kVortex{"Vortex", kVortexFields, "13.3.0", false};

inline constexpr std::array<Field, 6> kCurlNoiseFields{{
    {"scale", FieldType::number, false, 0.01, {}, ""},
    {"strength", FieldType::number, false, 100.0, {}, ""},
    {"seed", FieldType::number, false, 1.0, {}, ""},
    {"life", FieldType::lifetime, false, kNone, {}, ""},
    {"easing", FieldType::choice, false, 0.0, kEasings, ""},
    {"isEnabled", FieldType::boolean, false, 1.0, {}, ""},
}};
inline constexpr Type kCurlNoise{"CurlNoise", kCurlNoiseFields, "13.3.0", false};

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
inline constexpr Type kBoxZone{"BoxZone", kBoxZoneFields, "", false};

inline constexpr std::array<Field, 6> kLineZoneFields{{
    {"x1", FieldType::number, false, kNone, {}, ""},
    {"y1", FieldType::number, false, kNone, {}, ""},
    {"z1", FieldType::number, false, kNone, {}, ""},
    {"x2", FieldType::number, false, kNone, {}, ""},
    {"y2", FieldType::number, false, kNone, {}, ""},
    {"z2", FieldType::number, false, kNone, {}, ""},
}};
inline constexpr Type kLineZone{"LineZone", kLineZoneFields, "", false};

inline constexpr std::array<Field, 2> kMeshZoneFields{{
    {"bounds", FieldType::object, true, kNone, {}, ""},
    {"scale", FieldType::number, false, 1.0, {}, ""},
}};
inline constexpr Type kMeshZone{"MeshZone", kMeshZoneFields, "", false};

inline constexpr std::array<Field, 3> kPointZoneFields{{
    {"x", FieldType::number, false, 0.0, {}, ""},
    {"y", FieldType::number, false, 0.0, {}, ""},
    {"z", FieldType::number, false, 0.0, {}, ""},
}};
inline constexpr Type kPointZone{"PointZone", kPointZoneFields, "", false};

inline constexpr std::array<Field, 4> kSphereZoneFields{{
    {"x", FieldType::number, false, kNone, {}, ""},
    {"y", FieldType::number, false, kNone, {}, ""},
    {"z", FieldType::number, false, kNone, {}, ""},
    {"radius", FieldType::number, false, kNone, {}, ""},
}};
inline constexpr Type kSphereZone{"SphereZone", kSphereZoneFields, "", false};

inline constexpr std::array<Field, 5> kRingZoneFields{{
    {"x", FieldType::number, false, 0.0, {}, ""},
    {"y", FieldType::number, false, 0.0, {}, ""},
    {"z", FieldType::number, false, 0.0, {}, ""},
    {"innerRadius", FieldType::number, false, 0.0, {}, ""},
    {"outerRadius", FieldType::number, false, 100.0, {}, ""},
}};
inline constexpr Type kRingZone{"RingZone", kRingZoneFields, "13.3.0", false};

inline constexpr std::array<Field, 4> kDiscZoneFields{{
    {"x", FieldType::number, false, 0.0, {}, ""},
    {"y", FieldType::number, false, 0.0, {}, ""},
    {"z", FieldType::number, false, 0.0, {}, ""},
    {"radius", FieldType::number, false, 100.0, {}, ""},
}};
inline constexpr Type kDiscZone{"DiscZone", kDiscZoneFields, "13.3.0", false};

inline constexpr std::array<Field, 5> kConeZoneFields{{
    {"x", FieldType::number, false, 0.0, {}, ""},
    {"y", FieldType::number, false, 0.0, {}, ""},
    {"z", FieldType::number, false, 0.0, {}, ""},
    {"radius", FieldType::number, false, 100.0, {}, ""},
    {"height", FieldType::number, false, 100.0, {}, ""},
}};
inline constexpr Type kConeZone{"ConeZone", kConeZoneFields, "13.3.0", false};

inline constexpr std::array<Field, 5> kCylinderZoneFields{{
    {"x", FieldType::number, false, 0.0, {}, ""},
    {"y", FieldType::number, false, 0.0, {}, ""},
    {"z", FieldType::number, false, 0.0, {}, ""},
    {"radius", FieldType::number, false, 100.0, {}, ""},
    {"height", FieldType::number, false, 100.0, {}, ""},
}};
inline constexpr Type kCylinderZone{"CylinderZone", kCylinderZoneFields, "13.3.0", false};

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

inline constexpr std::array<Field, 14> kModulesEmitterFields{{
    {"kind", FieldType::text, true, kNone, {}, ""},
    {"id", FieldType::text, false, kNone, {}, ""},
    {"capacity", FieldType::number, false, 4096.0, {}, ""},
    {"texture", FieldType::asset, false, kNone, {}, ""},
    {"frames", FieldType::any, false, kNone, {}, ""},
    {"animation", FieldType::text, false, kNone, {}, ""},
    {"frameCycles", FieldType::number, false, 0.0, {}, ""},
    {"faceVelocity", FieldType::boolean, false, 0.0, {}, ""},
    {"size", FieldType::any, false, kNone, {}, ""},
    {"blendMode", FieldType::choice, false, 0.0, kModuleBlendModes, ""},
    {"spawn", FieldType::list, false, kNone, {}, ""},
    {"update", FieldType::list, false, kNone, {}, ""},
    {"death", FieldType::list, false, kNone, {}, ""},
    {"renderers", FieldType::list, false, kNone, {}, ""},
}};
inline constexpr Type kModulesEmitter{"ModulesEmitter", kModulesEmitterFields, "", true};

inline constexpr std::array<Field, 6> kLempoEmitterFields{{
    {"kind", FieldType::text, true, kNone, {}, ""},
    {"id", FieldType::text, false, kNone, {}, ""},
    {"position", FieldType::object, false, kNone, {}, ""},
    {"effect", FieldType::object, true, kNone, {}, ""},
    {"images", FieldType::object, false, kNone, {}, ""},
    {"renderers", FieldType::list, false, kNone, {}, ""},
}};
inline constexpr Type kLempoEmitter{"LempoEmitter", kLempoEmitterFields, "", true};

inline constexpr std::array<Field, 1> kTypedFields{{
    {"type", FieldType::text, true, kNone, {}, ""},
}};
inline constexpr Type kTyped{"Typed", kTypedFields, "", true};

inline constexpr std::array<Field, 2> kBurstEntryFields{{
    {"time", FieldType::number, true, kNone, {}, ""},
    {"count", FieldType::number, true, kNone, {}, ""},
}};
inline constexpr Type kBurstEntry{"BurstEntry", kBurstEntryFields, "", true};

inline constexpr std::array<Field, 2> kCurveKeyFields{{
    {"t", FieldType::number, true, kNone, {}, ""},
    {"v", FieldType::number, true, kNone, {}, ""},
}};
inline constexpr Type kCurveKey{"CurveKey", kCurveKeyFields, "", true};

inline constexpr std::array<Field, 2> kGradientKeyFields{{
    {"t", FieldType::number, true, kNone, {}, ""},
    {"color", FieldType::tint, true, kNone, {}, ""},
}};
inline constexpr Type kGradientKey{"GradientKey", kGradientKeyFields, "", true};

inline constexpr std::array<const Type*, 6> kKinds{{
    &kModulesEmitter,
    &kLempoEmitter,
    &kTyped,
    &kBurstEntry,
    &kCurveKey,
    &kGradientKey,
}};

inline constexpr std::array<Field, 1> kConstantFields{{
    {"value", FieldType::any, true, kNone, {}, ""},
}};
inline constexpr Type kConstant{"Constant", kConstantFields, "", true};

inline constexpr std::array<Field, 2> kRangeFields{{
    {"min", FieldType::number, true, kNone, {}, ""},
    {"max", FieldType::number, true, kNone, {}, ""},
}};
inline constexpr Type kRange{"Range", kRangeFields, "", true};

inline constexpr std::array<Field, 4> kVectorRangeFields{{
    {"minX", FieldType::number, true, kNone, {}, ""},
    {"maxX", FieldType::number, true, kNone, {}, ""},
    {"minY", FieldType::number, true, kNone, {}, ""},
    {"maxY", FieldType::number, true, kNone, {}, ""},
}};
inline constexpr Type kVectorRange{"VectorRange", kVectorRangeFields, "", true};

inline constexpr std::array<Field, 4> kConeDirectionFields{{
    {"directionAngle", FieldType::number, true, kNone, {}, ""},
    {"halfAngle", FieldType::number, true, kNone, {}, ""},
    {"minSpeed", FieldType::number, true, kNone, {}, ""},
    {"maxSpeed", FieldType::number, true, kNone, {}, ""},
}};
inline constexpr Type kConeDirection{"ConeDirection", kConeDirectionFields, "", true};

inline constexpr std::array<Field, 4> kCircleAreaFields{{
    {"centerX", FieldType::number, true, kNone, {}, ""},
    {"centerY", FieldType::number, true, kNone, {}, ""},
    {"radius", FieldType::number, true, kNone, {}, ""},
    {"mode", FieldType::choice, false, 0.0, kAreaModes, ""},
}};
inline constexpr Type kCircleArea{"CircleArea", kCircleAreaFields, "", true};

inline constexpr std::array<Field, 5> kBoxAreaFields{{
    {"minX", FieldType::number, true, kNone, {}, ""},
    {"maxX", FieldType::number, true, kNone, {}, ""},
    {"minY", FieldType::number, true, kNone, {}, ""},
    {"maxY", FieldType::number, true, kNone, {}, ""},
    {"mode", FieldType::choice, false, 0.0, kAreaModes, ""},
}};
inline constexpr Type kBoxArea{"BoxArea", kBoxAreaFields, "", true};

inline constexpr std::array<Field, 4> kLineSegmentFields{{
    {"x0", FieldType::number, true, kNone, {}, ""},
    {"y0", FieldType::number, true, kNone, {}, ""},
    {"x1", FieldType::number, true, kNone, {}, ""},
    {"y1", FieldType::number, true, kNone, {}, ""},
}};
inline constexpr Type kLineSegment{"LineSegment", kLineSegmentFields, "", true};

inline constexpr std::array<Field, 1> kCurveFields{{
    {"keys", FieldType::list, true, kNone, {}, ""},
}};
inline constexpr Type kCurve{"Curve", kCurveFields, "", true};

inline constexpr std::array<Field, 1> kGradientFields{{
    {"keys", FieldType::list, true, kNone, {}, ""},
}};
inline constexpr Type kGradient{"Gradient", kGradientFields, "", true};

inline constexpr std::array<const Type*, 9> kDistributions{{
    &kConstant,
    &kRange,
    &kVectorRange,
    &kConeDirection,
    &kCircleArea,
    &kBoxArea,
    &kLineSegment,
    &kCurve,
    &kGradient,
}};

inline constexpr std::array<Field, 10> kRateSpawnFields{{
    {"rate", FieldType::scalar, true, kNone, {}, ""},
    {"lifetime", FieldType::scalar, false, 1.0, {}, ""},
    {"position", FieldType::vector, false, kNone, {}, ""},
    {"velocity", FieldType::vector, false, kNone, {}, ""},
    {"scale", FieldType::size, false, 1.0, {}, ""},
    {"rotation", FieldType::scalar, false, 0.0, {}, ""},
    {"rotationSpeed", FieldType::scalar, false, 0.0, {}, ""},
    {"tint", FieldType::tint, false, kNone, {}, ""},
    {"textureIndex", FieldType::scalar, false, 0.0, {}, ""},
    {"duration", FieldType::number, false, kNone, {}, ""},
}};
inline constexpr Type kRateSpawn{"RateSpawn", kRateSpawnFields, "", true};

inline constexpr std::array<Field, 11> kBurstSpawnFields{{
    {"schedule", FieldType::list, true, kNone, {}, ""},
    {"loop", FieldType::boolean, false, 0.0, {}, ""},
    {"lifetime", FieldType::scalar, false, 1.0, {}, ""},
    {"position", FieldType::vector, false, kNone, {}, ""},
    {"velocity", FieldType::vector, false, kNone, {}, ""},
    {"scale", FieldType::size, false, 1.0, {}, ""},
    {"rotation", FieldType::scalar, false, 0.0, {}, ""},
    {"rotationSpeed", FieldType::scalar, false, 0.0, {}, ""},
    {"tint", FieldType::tint, false, kNone, {}, ""},
    {"textureIndex", FieldType::scalar, false, 0.0, {}, ""},
    {"duration", FieldType::number, false, kNone, {}, ""},
}};
inline constexpr Type kBurstSpawn{"BurstSpawn", kBurstSpawnFields, "", true};

inline constexpr std::array<const Type*, 2> kSpawnModules{{
    &kRateSpawn,
    &kBurstSpawn,
}};

inline constexpr std::array<Field, 2> kApplyForceFields{{
    {"ax", FieldType::number, true, kNone, {}, ""},
    {"ay", FieldType::number, true, kNone, {}, ""},
}};
inline constexpr Type kApplyForce{"ApplyForce", kApplyForceFields, "", true};

inline constexpr std::array<Field, 1> kDragFields{{
    {"drag", FieldType::number, true, kNone, {}, ""},
}};
inline constexpr Type kDrag{"Drag", kDragFields, "", true};

inline constexpr std::array<Field, 2> kColorOverLifetimeFields{{
    {"gradient", FieldType::gradient, true, kNone, {}, ""},
    {"multiply", FieldType::boolean, false, 0.0, {}, ""},
}};
inline constexpr Type kColorOverLifetime{"ColorOverLifetime", kColorOverLifetimeFields, "", true};

inline constexpr std::array<Field, 4> kColorOverSpeedFields{{
    {"gradient", FieldType::gradient, true, kNone, {}, ""},
    {"minSpeed", FieldType::number, true, kNone, {}, ""},
    {"maxSpeed", FieldType::number, true, kNone, {}, ""},
    {"multiply", FieldType::boolean, false, 0.0, {}, ""},
}};
inline constexpr Type kColorOverSpeed{"ColorOverSpeed", kColorOverSpeedFields, "", true};

inline constexpr std::array<Field, 2> kScaleOverLifetimeFields{{
    {"curve", FieldType::curve, true, kNone, {}, ""},
    {"multiply", FieldType::boolean, false, 0.0, {}, ""},
}};
inline constexpr Type kScaleOverLifetime{"ScaleOverLifetime", kScaleOverLifetimeFields, "", true};

inline constexpr std::array<Field, 1> kRotateOverLifetimeFields{{
    {"angularAcceleration", FieldType::number, true, kNone, {}, ""},
}};
inline constexpr Type kRotateOverLifetime{"RotateOverLifetime", kRotateOverLifetimeFields, "", true};

inline constexpr std::array<Field, 2> kAlphaFadeOverLifetimeFields{{
    {"curve", FieldType::curve, true, kNone, {}, ""},
    {"multiply", FieldType::boolean, false, 0.0, {}, ""},
}};
inline constexpr Type kAlphaFadeOverLifetime{"AlphaFadeOverLifetime", kAlphaFadeOverLifetimeFields, "", true};

inline constexpr std::array<Field, 1> kVelocityOverLifetimeFields{{
    {"curve", FieldType::curve, true, kNone, {}, ""},
}};
inline constexpr Type kVelocityOverLifetime{"VelocityOverLifetime", kVelocityOverLifetimeFields, "", true};

inline constexpr std::array<Field, 4> kAttractToPointFields{{
    {"x", FieldType::number, true, kNone, {}, ""},
    {"y", FieldType::number, true, kNone, {}, ""},
    {"strength", FieldType::number, true, kNone, {}, ""},
    {"falloff", FieldType::number, false, 0.0, {}, ""},
}};
inline constexpr Type kAttractToPoint{"AttractToPoint", kAttractToPointFields, "", true};

inline constexpr std::array<Field, 4> kRepelFromPointFields{{
    {"x", FieldType::number, true, kNone, {}, ""},
    {"y", FieldType::number, true, kNone, {}, ""},
    {"strength", FieldType::number, true, kNone, {}, ""},
    {"radius", FieldType::number, false, 0.0, {}, ""},
}};
inline constexpr Type kRepelFromPoint{"RepelFromPoint", kRepelFromPointFields, "", true};

inline constexpr std::array<Field, 3> kOrbitalForceFields{{
    {"x", FieldType::number, true, kNone, {}, ""},
    {"y", FieldType::number, true, kNone, {}, ""},
    {"angularSpeed", FieldType::number, true, kNone, {}, ""},
}};
inline constexpr Type kOrbitalForce{"OrbitalForce", kOrbitalForceFields, "", true};

inline constexpr std::array<Field, 3> kTurbulenceFields{{
    {"strength", FieldType::number, true, kNone, {}, ""},
    {"frequency", FieldType::number, false, 0.01, {}, ""},
    {"timeScale", FieldType::number, false, 1.0, {}, ""},
}};
inline constexpr Type kTurbulence{"Turbulence", kTurbulenceFields, "", true};

inline constexpr std::array<const Type*, 12> kUpdateModules{{
    &kApplyForce,
    &kDrag,
    &kColorOverLifetime,
    &kColorOverSpeed,
    &kScaleOverLifetime,
    &kRotateOverLifetime,
    &kAlphaFadeOverLifetime,
    &kVelocityOverLifetime,
    &kAttractToPoint,
    &kRepelFromPoint,
    &kOrbitalForce,
    &kTurbulence,
}};

inline constexpr std::array<Field, 3> kSpawnOnDeathFields{{
    {"target", FieldType::text, true, kNone, {}, ""},
    {"spawner", FieldType::object, true, kNone, {}, ""},
    {"count", FieldType::number, false, 1.0, {}, ""},
}};
inline constexpr Type kSpawnOnDeath{"SpawnOnDeath", kSpawnOnDeathFields, "", true};

inline constexpr std::array<const Type*, 1> kDeathModules{{
    &kSpawnOnDeath,
}};

inline constexpr std::array<Field, 0> kSpriteRendererFields{{
}};
inline constexpr Type kSpriteRenderer{"sprite", kSpriteRendererFields, "", true};

inline constexpr std::array<Field, 8> kRibbonRendererFields{{
    {"width", FieldType::number, false, 20.0, {}, ""},
    {"texture", FieldType::asset, false, kNone, {}, ""},
    {"uv", FieldType::choice, false, 0.0, kStripUvModes, ""},
    {"softEdge", FieldType::boolean, false, 1.0, {}, ""},
    {"smoothing", FieldType::number, false, 2.0, {}, ""},
    {"blending", FieldType::choice, false, 0.0, kStripBlendModes, ""},
    {"depthTest", FieldType::boolean, false, 1.0, {}, ""},
    {"depthWrite", FieldType::boolean, false, 0.0, {}, ""},
}};
inline constexpr Type kRibbonRenderer{"ribbon", kRibbonRendererFields, "", true};

inline constexpr std::array<Field, 12> kTrailRendererFields{{
    {"trailLength", FieldType::number, false, 16.0, {}, ""},
    {"sampleInterval", FieldType::number, false, 0.0, {}, ""},
    {"tailWidth", FieldType::number, false, 1.0, {}, ""},
    {"tailAlpha", FieldType::number, false, 0.0, {}, ""},
    {"width", FieldType::number, false, 20.0, {}, ""},
    {"texture", FieldType::asset, false, kNone, {}, ""},
    {"uv", FieldType::choice, false, 0.0, kStripUvModes, ""},
    {"softEdge", FieldType::boolean, false, 1.0, {}, ""},
    {"smoothing", FieldType::number, false, 2.0, {}, ""},
    {"blending", FieldType::choice, false, 0.0, kStripBlendModes, ""},
    {"depthTest", FieldType::boolean, false, 1.0, {}, ""},
    {"depthWrite", FieldType::boolean, false, 0.0, {}, ""},
}};
inline constexpr Type kTrailRenderer{"trail", kTrailRendererFields, "", true};

inline constexpr std::array<Field, 11> kSoundRendererFields{{
    {"src", FieldType::asset, true, kNone, {}, ""},
    {"volume", FieldType::number, false, 1.0, {}, ""},
    {"probability", FieldType::number, false, 1.0, {}, ""},
    {"cooldownMs", FieldType::number, false, 0.0, {}, ""},
    {"maxVoices", FieldType::number, false, 16.0, {}, ""},
    {"detuneCents", FieldType::interval, false, 0.0, {}, ""},
    {"startOffsetMs", FieldType::interval, false, 0.0, {}, ""},
    {"gainFrom", FieldType::choice, false, 0.0, kGainSources, ""},
    {"refDistance", FieldType::number, false, 0.0, {}, ""},
    {"rolloff", FieldType::number, false, 1.0, {}, ""},
    {"panning", FieldType::number, false, 1.0, {}, ""},
}};
inline constexpr Type kSoundRenderer{"sound", kSoundRendererFields, "", true};

inline constexpr std::array<const Type*, 4> kRenderers{{
    &kSpriteRenderer,
    &kRibbonRenderer,
    &kTrailRenderer,
    &kSoundRenderer,
}};

inline constexpr std::array<Field, 5> kLempoFileFields{{
    {"version", FieldType::text, true, kNone, {}, ""},
    {"type", FieldType::choice, true, 0.0, kLempoTypes, ""},
    {"emitter", FieldType::object, true, kNone, {}, ""},
    {"states", FieldType::list, true, kNone, {}, ""},
    {"models", FieldType::object, false, kNone, {}, ""},
}};
inline constexpr Type kLempoFile{"LempoFile", kLempoFileFields, "", true};

inline constexpr std::array<Field, 13> kLempoSourceFields{{
    {"mode", FieldType::text, false, kNone, {}, ""},
    {"flow", FieldType::number, false, 40.0, {}, ""},
    {"maxParticles", FieldType::number, false, 300.0, {}, ""},
    {"reservoir", FieldType::number, false, 50.0, {}, ""},
    {"reverse", FieldType::boolean, false, 0.0, {}, ""},
    {"gravity", FieldType::object, false, kNone, {}, ""},
    {"emissionZone", FieldType::object, false, kNone, {}, ""},
    {"propagationCone", FieldType::object, false, kNone, {}, ""},
    {"blendingMode", FieldType::choice, false, 0.0, kLempoBlendModes, ""},
    {"seed", FieldType::number, false, 0.0, {}, ""},
    {"fields", FieldType::object, false, kNone, {}, ""},
    {"trails", FieldType::object, false, kNone, {}, ""},
    {"material", FieldType::object, false, kNone, {}, ""},
}};
inline constexpr Type kLempoSource{"LempoSource", kLempoSourceFields, "", true};

inline constexpr std::array<Field, 9> kLempoZoneFields{{
    {"shape", FieldType::text, false, kNone, {}, ""},
    {"radius", FieldType::number, false, 10.0, {}, ""},
    {"width", FieldType::number, false, 100.0, {}, ""},
    {"height", FieldType::number, false, 60.0, {}, ""},
    {"depth", FieldType::number, false, 60.0, {}, ""},
    {"length", FieldType::number, false, 100.0, {}, ""},
    {"rotation", FieldType::number, false, kNone, {}, ""},
    {"rotationZ", FieldType::number, false, 0.0, {}, ""},
    {"mode", FieldType::text, false, kNone, {}, ""},
}};
inline constexpr Type kLempoZone{"LempoZone", kLempoZoneFields, "", true};

inline constexpr std::array<Field, 4> kLempoConeFields{{
    {"direction", FieldType::number, false, kNone, {}, ""},
    {"directionZ", FieldType::number, false, 0.0, {}, ""},
    {"directionY", FieldType::number, false, 0.0, {}, ""},
    {"spread", FieldType::number, false, 90.0, {}, ""},
}};
inline constexpr Type kLempoCone{"LempoCone", kLempoConeFields, "", true};

inline constexpr std::array<Field, 4> kLempoFieldsFields{{
    {"turbulence", FieldType::object, false, kNone, {}, ""},
    {"vortex", FieldType::object, false, kNone, {}, ""},
    {"attractor", FieldType::object, false, kNone, {}, ""},
    {"collision", FieldType::object, false, kNone, {}, ""},
}};
inline constexpr Type kLempoFields{"LempoFields", kLempoFieldsFields, "", true};

inline constexpr std::array<Field, 3> kLempoTurbulenceFields{{
    {"amount", FieldType::number, false, 0.0, {}, ""},
    {"scale", FieldType::number, false, 0.05, {}, ""},
    {"speed", FieldType::number, false, 1.0, {}, ""},
}};
inline constexpr Type kLempoTurbulence{"LempoTurbulence", kLempoTurbulenceFields, "", true};

inline constexpr std::array<Field, 1> kLempoVortexFields{{
    {"strength", FieldType::number, false, 0.0, {}, ""},
}};
inline constexpr Type kLempoVortex{"LempoVortex", kLempoVortexFields, "", true};

inline constexpr std::array<Field, 5> kLempoAttractorFields{{
    {"x", FieldType::number, false, 0.0, {}, ""},
    {"y", FieldType::number, false, 0.0, {}, ""},
    {"z", FieldType::number, false, 0.0, {}, ""},
    {"strength", FieldType::number, false, 0.0, {}, ""},
    {"radius", FieldType::number, false, 200.0, {}, ""},
}};
inline constexpr Type kLempoAttractor{"LempoAttractor", kLempoAttractorFields, "", true};

inline constexpr std::array<Field, 3> kLempoCollisionFields{{
    {"planeY", FieldType::number, false, kNone, {}, ""},
    {"bounce", FieldType::number, false, 0.5, {}, ""},
    {"friction", FieldType::number, false, 0.1, {}, ""},
}};
inline constexpr Type kLempoCollision{"LempoCollision", kLempoCollisionFields, "", true};

inline constexpr std::array<Field, 79> kLempoTrailsFields{{
    {"enabled", FieldType::boolean, false, 0.0, {}, ""},
    {"source", FieldType::text, false, kNone, {}, ""},
    {"maxPoints", FieldType::number, false, 32.0, {}, ""},
    {"lifetime", FieldType::number, false, 1.0, {}, ""},
    {"minDist", FieldType::number, false, 4.0, {}, ""},
    {"minTime", FieldType::number, false, 0.016, {}, ""},
    {"emitMode", FieldType::text, false, kNone, {}, ""},
    {"sectionLength", FieldType::number, false, 8.0, {}, ""},
    {"autodestruct", FieldType::boolean, false, 0.0, {}, ""},
    {"timeScale", FieldType::number, false, 1.0, {}, ""},
    {"space", FieldType::text, false, kNone, {}, ""},
    {"fadeStop", FieldType::number, false, 0.0, {}, ""},
    {"hideParticle", FieldType::boolean, false, 1.0, {}, ""},
    {"lifetimeJitter", FieldType::number, false, 0.0, {}, ""},
    {"widthStart", FieldType::number, false, 8.0, {}, ""},
    {"widthEnd", FieldType::number, false, 1.0, {}, ""},
    {"widthMult", FieldType::number, false, 1.0, {}, ""},
    {"widthCurve", FieldType::list, false, kNone, {}, ""},
    {"smoothing", FieldType::number, false, 0.0, {}, ""},
    {"cornerVerts", FieldType::number, false, 0.0, {}, ""},
    {"capVerts", FieldType::number, false, 0.0, {}, ""},
    {"capStyle", FieldType::text, false, kNone, {}, ""},
    {"ribbon", FieldType::text, false, kNone, {}, ""},
    {"taper", FieldType::number, false, 1.0, {}, ""},
    {"taperHead", FieldType::boolean, false, 0.0, {}, ""},
    {"taperTail", FieldType::boolean, false, 1.0, {}, ""},
    {"wNoiseAmt", FieldType::number, false, 0.0, {}, ""},
    {"wNoiseScale", FieldType::number, false, 0.05, {}, ""},
    {"simplifyTol", FieldType::number, false, 0.0, {}, ""},
    {"minScreenWidth", FieldType::number, false, 2.5, {}, ""},
    {"colorHead", FieldType::text, false, kNone, {}, ""},
    {"colorTail", FieldType::text, false, kNone, {}, ""},
    {"alphaHead", FieldType::number, false, 255.0, {}, ""},
    {"alphaTail", FieldType::number, false, 0.0, {}, ""},
    {"colorStops", FieldType::list, false, kNone, {}, ""},
    {"alphaStops", FieldType::list, false, kNone, {}, ""},
    {"lifeColorStops", FieldType::list, false, kNone, {}, ""},
    {"lifeAlphaStops", FieldType::list, false, kNone, {}, ""},
    {"intensity", FieldType::number, false, 1.0, {}, ""},
    {"inheritColor", FieldType::boolean, false, 0.0, {}, ""},
    {"fadeTail", FieldType::boolean, false, 0.0, {}, ""},
    {"tailLen", FieldType::number, false, 0.25, {}, ""},
    {"edgeSoftness", FieldType::number, false, 0.6, {}, ""},
    {"coreColor", FieldType::text, false, kNone, {}, ""},
    {"coreWidth", FieldType::number, false, 0.35, {}, ""},
    {"edgeColor", FieldType::text, false, kNone, {}, ""},
    {"glowWidth", FieldType::number, false, 0.0, {}, ""},
    {"glowAlpha", FieldType::number, false, 0.0, {}, ""},
    {"flickerAmt", FieldType::number, false, 0.0, {}, ""},
    {"flickerHz", FieldType::number, false, 8.0, {}, ""},
    {"texture", FieldType::text, false, kNone, {}, ""},
    {"blend", FieldType::text, false, kNone, {}, ""},
    {"uvMode", FieldType::text, false, kNone, {}, ""},
    {"tileLength", FieldType::number, false, 64.0, {}, ""},
    {"tileX", FieldType::number, false, 1.0, {}, ""},
    {"tileY", FieldType::number, false, 1.0, {}, ""},
    {"offX", FieldType::number, false, 0.0, {}, ""},
    {"offY", FieldType::number, false, 0.0, {}, ""},
    {"scrollU", FieldType::number, false, 0.0, {}, ""},
    {"scrollV", FieldType::number, false, 0.0, {}, ""},
    {"flipCols", FieldType::number, false, 0.0, {}, ""},
    {"flipRows", FieldType::number, false, 0.0, {}, ""},
    {"flipFPS", FieldType::number, false, 0.0, {}, ""},
    {"trailMode", FieldType::text, false, kNone, {}, ""},
    {"ratio", FieldType::number, false, 1.0, {}, ""},
    {"sizeAffectsWidth", FieldType::boolean, false, 0.0, {}, ""},
    {"sizeAffectsLifetime", FieldType::boolean, false, 0.0, {}, ""},
    {"dieWithParticles", FieldType::boolean, false, 1.0, {}, ""},
    {"splitRibbons", FieldType::boolean, false, 0.0, {}, ""},
    {"attachRibbons", FieldType::boolean, false, 0.0, {}, ""},
    {"genLighting", FieldType::boolean, false, 0.0, {}, ""},
    {"castShadow", FieldType::boolean, false, 0.0, {}, ""},
    {"receiveShadow", FieldType::boolean, false, 0.0, {}, ""},
    {"sortLayer", FieldType::text, false, kNone, {}, ""},
    {"sortOrder", FieldType::number, false, 0.0, {}, ""},
    {"softFade", FieldType::number, false, 0.0, {}, ""},
    {"gravity", FieldType::number, false, 0.0, {}, ""},
    {"drag", FieldType::number, false, 0.0, {}, ""},
    {"noise", FieldType::number, false, 0.0, {}, ""},
}};
inline constexpr Type kLempoTrails{"LempoTrails", kLempoTrailsFields, "", true};

inline constexpr std::array<Field, 4> kLempoMaterialFields{{
    {"texture", FieldType::text, false, kNone, {}, ""},
    {"flipbook", FieldType::object, false, kNone, {}, ""},
    {"uvScroll", FieldType::object, false, kNone, {}, ""},
    {"softParticles", FieldType::object, false, kNone, {}, ""},
}};
inline constexpr Type kLempoMaterial{"LempoMaterial", kLempoMaterialFields, "", true};

inline constexpr std::array<Field, 11> kLempoFlipbookFields{{
    {"enabled", FieldType::boolean, false, 0.0, {}, ""},
    {"columns", FieldType::number, false, 1.0, {}, ""},
    {"rows", FieldType::number, false, 1.0, {}, ""},
    {"frames", FieldType::number, false, 1.0, {}, ""},
    {"startFrame", FieldType::number, false, 0.0, {}, ""},
    {"fps", FieldType::number, false, 10.0, {}, ""},
    {"mode", FieldType::text, false, kNone, {}, ""},
    {"loop", FieldType::boolean, false, 1.0, {}, ""},
    {"blend", FieldType::boolean, false, 0.0, {}, ""},
    {"randomStart", FieldType::boolean, false, 0.0, {}, ""},
    {"pingPong", FieldType::boolean, false, 0.0, {}, ""},
}};
inline constexpr Type kLempoFlipbook{"LempoFlipbook", kLempoFlipbookFields, "", true};

inline constexpr std::array<Field, 6> kLempoScrollFields{{
    {"enabled", FieldType::boolean, false, 0.0, {}, ""},
    {"speedU", FieldType::number, false, 0.0, {}, ""},
    {"speedV", FieldType::number, false, 0.0, {}, ""},
    {"tile", FieldType::boolean, false, 0.0, {}, ""},
    {"randomOffset", FieldType::boolean, false, 0.0, {}, ""},
    {"overLifetime", FieldType::boolean, false, 0.0, {}, ""},
}};
inline constexpr Type kLempoScroll{"LempoScroll", kLempoScrollFields, "", true};

inline constexpr std::array<Field, 3> kLempoSoftParticlesFields{{
    {"enabled", FieldType::boolean, false, 0.0, {}, ""},
    {"softness", FieldType::number, false, 1.0, {}, ""},
    {"intensity", FieldType::number, false, 1.0, {}, ""},
}};
inline constexpr Type kLempoSoftParticles{"LempoSoftParticles", kLempoSoftParticlesFields, "", true};

inline constexpr std::array<Field, 8> kLempoStateFields{{
    {"role", FieldType::text, false, kNone, {}, ""},
    {"duration", FieldType::number, true, 0.5, {}, ""},
    {"shape", FieldType::text, true, kNone, {}, ""},
    {"easing", FieldType::choice, true, 0.0, kLempoEasings, ""},
    {"appearance", FieldType::object, false, kNone, {}, ""},
    {"movement", FieldType::object, false, kNone, {}, ""},
    {"customShapeRefs", FieldType::list, false, kNone, {}, ""},
    {"modelRefs", FieldType::list, false, kNone, {}, ""},
}};
inline constexpr Type kLempoState{"LempoState", kLempoStateFields, "", true};

inline constexpr std::array<Field, 4> kLempoAppearanceFields{{
    {"size", FieldType::number, false, 8.0, {}, ""},
    {"sizeMax", FieldType::number, false, kNone, {}, ""},
    {"color", FieldType::text, false, kNone, {}, ""},
    {"opacity", FieldType::number, false, 255.0, {}, ""},
}};
inline constexpr Type kLempoAppearance{"LempoAppearance", kLempoAppearanceFields, "", true};

inline constexpr std::array<Field, 2> kLempoMovementFields{{
    {"minSpeed", FieldType::number, false, 0.0, {}, ""},
    {"maxSpeed", FieldType::number, false, kNone, {}, ""},
}};
inline constexpr Type kLempoMovement{"LempoMovement", kLempoMovementFields, "", true};

inline constexpr std::array<const Type*, 17> kLempoObjects{{
    &kLempoFile,
    &kLempoSource,
    &kLempoZone,
    &kLempoCone,
    &kLempoFields,
    &kLempoTurbulence,
    &kLempoVortex,
    &kLempoAttractor,
    &kLempoCollision,
    &kLempoTrails,
    &kLempoMaterial,
    &kLempoFlipbook,
    &kLempoScroll,
    &kLempoSoftParticles,
    &kLempoState,
    &kLempoAppearance,
    &kLempoMovement,
}};

}  // namespace nebula::contracts
