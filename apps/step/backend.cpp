#include "apps/step/backend.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

namespace nebula::cli {

std::string describe(const gpu::Choice& choice) {
    if (!choice.adapter) return "backend: cpu, because " + choice.reason;
    return fmt::format("backend: gpu on {}{}, because {}", choice.adapter->name,
                       choice.adapter->is_hardware ? "" : ", a software driver", choice.reason);
}

Json to_json(const gpu::Choice& choice) {
    Json json = {
        {"name", choice.adapter ? "gpu" : "cpu"}, {"reason", choice.reason}, {"portable", !choice.adapter}};
    if (choice.adapter) {
        json["adapter"] = choice.adapter->name;
        json["software"] = !choice.adapter->is_hardware;
    }
    return json;
}

}  // namespace nebula::cli
