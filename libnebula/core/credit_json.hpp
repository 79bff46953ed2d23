// A credit, as a manifest, a proof and a report hold it.
#pragma once

#include "libnebula/core/json.hpp"
#include "nebula/credit.hpp"

namespace nebula {

// It leaves out the parts that are empty.
Json to_json(const Credit& credit);

// A part that is not text is empty.
Credit credit_from(const Json& json);

}  // namespace nebula
