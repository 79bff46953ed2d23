// Checks a value against one of our own JSON Schemas (draft 7). It knows type, enum, required, properties,
// items, minItems, contains, allOf, anyOf and if with then.
#pragma once

#include "libnebula/core/errors.hpp"
#include "libnebula/core/json.hpp"

namespace nebula {

// Every way in which `value`, which lies at `pointer` and is called `name`, breaks the schema.
Diagnostics check_schema(const Json& schema, const Json& value, const Code& code, std::string_view name,
                         const std::string& pointer);

// The texts that the schema's `enum` allows. They live as long as the schema.
std::vector<std::string_view> choices_of(const Json& schema);

}  // namespace nebula
