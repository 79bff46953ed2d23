// Data URIs by the browser's rules (the Fetch standard's "data: URL processor").
// The 2 -> 3 migration depends on what this accepts, so the rules are frozen with it.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "nebula/asset.hpp"

namespace nebula {

bool is_data_uri(std::string_view text);

// Decodes in the memory of `uri`, so that a large texture is never held twice. `uri` is spent when this
// succeeds, and unchanged when it is not a data URI that a browser would decode.
std::optional<Asset> take_data_uri(std::string& uri);

std::string to_data_uri(std::string_view media_type, std::string_view bytes);

}  // namespace nebula
