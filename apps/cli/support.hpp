// What a tool's own code may use besides the public API: JSON and text for its reports, the diagnostic codes,
// and the host's files, processes and threads. Nothing here reaches into the pipeline.
#pragma once

#include "libhost/effects/exclusions.hpp"
#include "libhost/effects/find_config.hpp"
#include "libhost/effects/inputs.hpp"
#include "libhost/effects/lempo_images.hpp"
#include "libhost/effects/open_effect.hpp"
#include "libhost/files/output_files.hpp"
#include "libhost/files/paths.hpp"
#include "libhost/files/read_file.hpp"
#include "libhost/process/closed_streams.hpp"
#include "libhost/process/interrupts.hpp"
#include "libhost/process/process.hpp"
#include "libnebula/core/credit_json.hpp"
#include "libnebula/core/data_uri.hpp"
#include "libnebula/core/errors.hpp"
#include "libnebula/core/json.hpp"
#include "libnebula/core/json_writer.hpp"
#include "libnebula/core/parallel.hpp"
#include "libnebula/core/platform.hpp"
#include "libnebula/core/text.hpp"
#include "libnebula/core/text_reader.hpp"
