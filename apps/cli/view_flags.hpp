// The flags that say how an effect is seen.
#pragma once

#include <initializer_list>

#include <nebula/bake.hpp>
#include <nebula/config.hpp>
#include "apps/cli/command_line.hpp"

namespace nebula::cli {

std::uint32_t parse_small(std::string_view text, std::uint32_t least, std::uint32_t most);
Size parse_size(const std::string& text);

// Refuses each of `flags` that was given, unless it has an effect. `need` ends the sentence "--fov needs".
void require_for(const CommandLine& command, std::initializer_list<const char*> flags, bool has_effect,
                 std::string_view need);

void declare_look(CommandLine& command, Look& look);
// `usual` says in the help where the camera stands without these flags.
void declare_camera(CommandLine& command, PictureOptions& picture, const std::string& usual);

// Refuses camera flags that contradict one another, and settles the framing that they imply.
void settle_camera(const CommandLine& command, PictureOptions& picture);
// After that, fills in from the config what the flags left open.
void apply_view(const CommandLine& command, const Config::View& view, PictureOptions& picture);
// Refuses a camera that could see nothing.
void check_camera(const Camera& camera);

// The flags that give this camera.
std::string camera_flags(const Camera& camera);

}  // namespace nebula::cli
