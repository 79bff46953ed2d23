// The differences between two effects, in the words of their author rather than as pointers.
#pragma once

#include <map>
#include <string>
#include <vector>

#include <nebula/compare.hpp>
#include "libhost/effects/open_effect.hpp"
#include "libnebula/core/json.hpp"

namespace nebula::cli {

// How to call each asset of an effect: "spark.png (32x32, 606 B)".
using AssetNames = std::map<AssetRef, std::string>;

AssetNames name_assets(const OpenedEffect& effect, const std::vector<AssetSummary>& assets);

// `emitter 0 "a" and emitter 1 "b" swapped places`
std::string describe_moves(const Reordering& reordering);

// A line for each, such as `emitter 0 "sparks", Force fy: -1 -> -2`.
std::vector<std::string> describe_differences(const Differences& differences, const AssetNames& before,
                                              const AssetNames& after);

// The value of a change, as a tree.
Json parsed(const Change::Value& value);

// "x, y, z", for a value that is an object.
std::string key_list(const Change::Value& value);

}  // namespace nebula::cli
