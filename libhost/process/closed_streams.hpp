#pragma once

namespace nebula {

// A standard stream that the caller has closed still fails when it is used, but no file or pipe that is
// opened later takes its number, and so its reads or writes. Native only: Node.js does the like as it starts.
void reserve_closed_streams();

}  // namespace nebula
