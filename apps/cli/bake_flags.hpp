// The flags that nebula-step and nebula-atlas share, and the config's settings for them.
#pragma once

#include "apps/cli/view_flags.hpp"

namespace nebula::cli {

AlphaKind parse_alpha(const std::string& text);
ImageFormat parse_image_format(const std::string& text);

// --size and --supersample. `usual` says in the help what holds without the flag.
void declare_frame(CommandLine& command, PictureOptions& picture, const std::string& usual);
// --view, --fit and --fade.
void declare_framing(CommandLine& command, PictureOptions& picture, const std::string& usual_fit);
void declare_span(CommandLine& command, SpanOptions& span);

// As settle_camera(), with the flags of declare_framing().
void settle_framing(const CommandLine& command, PictureOptions& picture);

// Fills in from an effect's config what the flags left open.
void apply_bake_config(const CommandLine& command, const Config& config, SystemOptions& system,
                       PictureOptions& picture, SpanOptions& span);

}  // namespace nebula::cli
