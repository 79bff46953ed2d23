// One function for each parser that we wrote. Bad input must give an Error. Anything else, or a broken
// promise, is a finding.
#pragma once

#include <cstdlib>
#include <string>

#include "nebula/diagnostic.hpp"

namespace nebula::fuzz {

inline void promise(bool holds) {
    if (!holds) std::abort();
}

inline void promise_no_fault_of_ours(const Diagnostics& diagnostics) {
    for (const Diagnostic& diagnostic : diagnostics) promise(diagnostic.code != "internal-error");
}

// So that one reader's refusal does not keep the input from the next.
template <typename Read>
void attempt(const Read& read) {
    try {
        read();
    } catch (const Error& error) {
        promise_no_fault_of_ours(error.diagnostics());
    }
}

// text.cpp
void text(const std::string& input);
void data_uri(const std::string& input);

// media.cpp
void image(const std::string& input);
void sound(const std::string& input);

// effects.cpp
void effect(const std::string& input);
void atlas(const std::string& input);

// stored.cpp
void bundle(const std::string& input);
void config(const std::string& input);
void golden(const std::string& input);
void records(const std::string& input);

}  // namespace nebula::fuzz
