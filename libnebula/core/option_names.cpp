#include "libnebula/core/option_names.hpp"

#include <atomic>

namespace nebula {
namespace {

std::atomic<OptionSpeller> program_speller{nullptr};

}  // namespace

std::string option_name(std::string_view name) {
    const OptionSpeller speller = program_speller;
    const std::string spelling = speller != nullptr ? speller(name) : std::string();
    return spelling.empty() ? std::string(name) : spelling;
}

void spell_options_with(OptionSpeller speller) {
    program_speller = speller;
}

}  // namespace nebula
