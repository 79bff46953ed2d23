#pragma once

#include <doctest/doctest.h>

#include <functional>
#include <ostream>
#include <string>

#include "libnebula/core/json.hpp"
#include "nebula/diagnostic.hpp"

namespace nebula::test {

Json parse(std::string text);

// The text, read and then written compactly.
std::string rewritten(std::string text);

// The first diagnostic that `action` throws. Its code is empty when nothing is thrown.
Diagnostic failure_of(const std::function<void()>& action);

// Runs `check` with each version of the kernels that this processor can run.
void on_each_simd_level(const std::function<void()>& check);

std::string fixture(const std::string& name);

}  // namespace nebula::test
