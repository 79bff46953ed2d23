#include "libnebula/kinds/classic/span.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <cmath>

#include "libnebula/sim/kernels/kernels.hpp"

namespace nebula::classic {

double Span::least() const {
    return choices.empty() ? std::min(from, to) : *std::min_element(choices.begin(), choices.end());
}

double Span::most() const {
    return choices.empty() ? std::max(from, to) : *std::max_element(choices.begin(), choices.end());
}

double Span::at(double unit) const {
    if (choices.empty()) return from + unit * (to - from);
    return choices[static_cast<std::size_t>(static_cast<double>(choices.size()) * unit)];
}

Span read_span(const Fields& fields, std::string_view name) {
    const Json* value = fields.raw(name);
    if (value != nullptr && value->is_null()) return {1, 1};
    if (value == nullptr || !value->is_array()) {
        const double only = fields.number(name);
        return {only, only};
    }
    Span span;
    for (const Json& item : *value) {
        if (item.is_number()) span.choices.push_back(item.get<double>());
    }
    if (value->empty() || span.choices.size() < value->size())
        fields.report_type(name, "a number or a list of numbers");
    return span;
}

Span read_span(const Fields& fields, std::string_view from, std::string_view to) {
    Span range = read_span(fields, from);
    if (!fields.is_set(to) || !range.choices.empty()) return range;
    if (const double end = fields.number(to); !std::isnan(end)) range.to = end;
    return range;
}

void draw(const Batch& batch, const Span& span, double* out) {
    if (span.choices.empty())
        return kernels::draw(batch[Channel::random], batch.count, span.from, span.to, out);
    kernels::draw(batch[Channel::random], batch.count, 0, 1, out);
    for (std::size_t i = 0; i < batch.count; ++i) out[i] = span.at(out[i]);
}

void add_draw(Program& program, Channel channel, const Span& span) {
    if (!(span.least() < span.most())) {
        program.layout->set_constant(channel, span.at(0));
    } else {
        program.layout->store(channel);
    }
    program.spawn.emplace_back([=](const Batch& batch, const Origin&) { draw(batch, span, batch[channel]); });
}

void add_copy(Program& program, Channel from, Channel to) {
    program.layout->copy(from, to);
    program.spawn.emplace_back(
        [=](const Batch& batch, const Origin&) { std::copy_n(batch[from], batch.count, batch[to]); });
}

Angles::Angles(const Batch& batch, double range) {
    kernels::draw(batch[Channel::random], batch.count, 0, range, sin.data());
    kernels::sin_cos(sin.data(), batch.count, sin.data(), cos.data());
}

}  // namespace nebula::classic
