#pragma once

namespace nebula {

// From now on Ctrl-C, a closed terminal or pipe, and a request to end first remove every Temporary. The
// process still dies of that signal. Native only: under Node.js, apps/npm/src/node/temporaries.ts does this.
void clean_up_on_interrupts();

}  // namespace nebula
