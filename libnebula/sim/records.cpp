#include "libnebula/sim/records.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

#include "libnebula/core/json_writer.hpp"
#include "libnebula/core/sha256.hpp"

namespace nebula {
namespace {

constexpr std::size_t kPieceSize = 1 << 15;

void visit_emitter(const Simulation& simulation, const Emitter& emitter, const RecordVisitor& visit) {
    using enum Channel;
    simulation.for_each_batch(emitter, [&](const Batch& of) {
        for (std::size_t i = 0; i < of.count; ++i) {
            visit({emitter.spec->path, emitter.seed, static_cast<std::uint64_t>(of[spawn][i]),
                   of[x][i],           of[y][i],     of[z][i],
                   of[vx][i],          of[vy][i],    of[vz][i],
                   of[rx][i],          of[ry][i],    of[rz][i],
                   of[r][i],           of[g][i],     of[b][i],
                   of[alpha][i],       of[scale][i], of[radius][i],
                   of[mass][i],        of[age][i],   of[life][i],
                   of[frame][i]});
        }
    });
}

// Seeds have 32 bits, so two instances of one node now and then have the same. Their records interleave.
void visit_same_seed(const Simulation& simulation, std::span<const Emitter* const> emitters,
                     const RecordVisitor& visit) {
    if (emitters.size() == 1) return visit_emitter(simulation, *emitters[0], visit);
    std::vector<Record> all;
    for (const Emitter* emitter : emitters)
        visit_emitter(simulation, *emitter, [&](const Record& record) { all.push_back(record); });
    std::stable_sort(all.begin(), all.end(), [](const Record& a, const Record& b) {
        return a.spawn != b.spawn ? a.spawn < b.spawn : a.age > b.age;
    });
    std::for_each(all.begin(), all.end(), visit);
}

}  // namespace

RecordNumbers numbers_of(const Record& p) {
    return {static_cast<double>(p.instance),
            static_cast<double>(p.spawn),
            p.x,
            p.y,
            p.z,
            p.vx,
            p.vy,
            p.vz,
            p.rx,
            p.ry,
            p.rz,
            p.r,
            p.g,
            p.b,
            p.alpha,
            p.scale,
            p.radius,
            p.mass,
            p.age,
            p.life,
            p.frame};
}

void for_each_record(const Simulation& simulation, const RecordVisitor& visit) {
    std::vector<const Emitter*> emitters;
    for (const Node& node : simulation.nodes()) {
        for (const Emitter& emitter : node.instances) {
            // A top-level emitter's driver may keep its particles elsewhere.
            if (!emitter.particles.empty() || node.spec.depth == 0) emitters.push_back(&emitter);
        }
    }
    const auto precedes = [](const Emitter* a, const Emitter* b) {
        return a->spec == b->spec ? a->seed < b->seed : a->spec->path < b->spec->path;
    };
    std::stable_sort(emitters.begin(), emitters.end(), precedes);
    for (auto first = emitters.begin(); first != emitters.end();) {
        const auto last = std::upper_bound(first, emitters.end(), *first, precedes);
        visit_same_seed(simulation, {first, last}, visit);
        first = last;
    }
}

std::string digest_of(const Simulation& simulation, std::string_view only) {
    Sha256 sha256;
    std::string piece;
    for_each_record(simulation, [&](const Record& record) {
        if (!only.empty() && record.emitter != only) return;
        RecordNumbers numbers = numbers_of(record);
        for (double& number : numbers)
            number = std::isnan(number) ? std::numeric_limits<double>::quiet_NaN() : number + 0.0;
        piece.append(record.emitter).push_back('\0');
        piece.append(reinterpret_cast<const char*>(numbers.data()), sizeof numbers);
        if (piece.size() < kPieceSize) return;
        sha256.update(piece);
        piece.clear();
    });
    sha256.update(piece);
    return to_hex(sha256.finish());
}

void write_dump_line(const Simulation& simulation, const std::function<void(std::string_view)>& write) {
    std::string piece = "{\"step\":" + std::to_string(simulation.steps()) + ",\"fields\":[";
    for (const std::string_view field : contracts::kRecordFields) {
        append_json_string(piece, field);
        piece += field == contracts::kRecordFields.back() ? "],\"particles\":[" : ",";
    }
    std::string_view opener = "[";
    for_each_record(simulation, [&](const Record& record) {
        append_json_string(piece += std::exchange(opener, ",["), record.emitter);
        // Adding 0 turns -0 into 0, as JSON.stringify does.
        for (const double number : numbers_of(record)) append_json_number(piece += ',', number + 0.0);
        piece += ']';
        if (piece.size() < kPieceSize) return;
        write(piece);
        piece.clear();
    });
    write(piece + "]}\n");
}

}  // namespace nebula
