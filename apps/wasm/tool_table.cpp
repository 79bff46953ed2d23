#include "apps/wasm/tool_table.hpp"

#include <cstdio>
#include <vector>

#include "apps/wasm/call.hpp"

namespace nebula::wasm {

void run_tool_from(const ToolTable& tools) {
    answer_call([&](Options& /*options*/, Answer& answer) {
        std::vector<std::string> words;
        while (std::optional<std::string> word = next_argument()) words.push_back(std::move(*word));
        std::vector<char*> argv(words.size() + 1);
        for (std::size_t i = 0; i < words.size(); ++i) argv[i] = words[i].data();
        answer.set("status", tools.at(words.at(0))(static_cast<int>(words.size()), argv.data()));
        std::fflush(nullptr);
    });
}

}  // namespace nebula::wasm
