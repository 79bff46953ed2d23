// The effect and the settings that a function of the pipeline is given.
#pragma once

#include <nebula/config.hpp>
#include <nebula/document.hpp>

#include "apps/wasm/call.hpp"

namespace nebula::wasm {

// The first argument is the effect, in any form. Each further pair is the path and the bytes of an asset.
// This takes the last options, so it also refuses any that nothing has taken.
Document read_source(Options& options, DocumentOptions how = {});

// An object with the keys of nebula.config.json.
Config read_settings(const Json& settings);

// Answers a call with messages that name the options of these functions.
void answer_function(const std::function<void(Options&, Answer&)>& operation);

}  // namespace nebula::wasm
