// Generated from contracts.json by scripts/generate-contracts. Do not edit.
// Each list calls X with a type's constant in the contracts, and the name of its reader.
// clang-format off
#pragma once

#define NEBULA_BEHAVIOURS(X) \
    X(kAlpha, read_alpha) \
    X(kAttraction, read_attraction) \
    X(kColor, read_color) \
    X(kCrossZone, read_cross_zone) \
    X(kForce, read_force) \
    X(kGravity, read_gravity) \
    X(kRandomDrift, read_random_drift) \
    X(kRepulsion, read_repulsion) \
    X(kRotate, read_rotate) \
    X(kScale, read_scale) \
    X(kSpring, read_spring) \
    X(kVortex, read_vortex) \
    X(kCurlNoise, read_curl_noise)

#define NEBULA_UPDATE_MODULES(X) \
    X(kApplyForce, read_apply_force) \
    X(kDrag, read_drag) \
    X(kColorOverLifetime, read_color_over_lifetime) \
    X(kColorOverSpeed, read_color_over_speed) \
    X(kScaleOverLifetime, read_scale_over_lifetime) \
    X(kRotateOverLifetime, read_rotate_over_lifetime) \
    X(kAlphaFadeOverLifetime, read_alpha_fade_over_lifetime) \
    X(kVelocityOverLifetime, read_velocity_over_lifetime) \
    X(kAttractToPoint, read_attract_to_point) \
    X(kRepelFromPoint, read_repel_from_point) \
    X(kOrbitalForce, read_orbital_force) \
    X(kTurbulence, read_turbulence)
