#include "libgpu/ledger.hpp"

namespace nebula::gpu {

Ledger::Booking Ledger::book(double spawn, double life, double frame) {
    const std::uint32_t slot = free_slots_.empty() ? slots_++ : free_slots_.back();
    if (!free_slots_.empty()) free_slots_.pop_back();
    const std::uint32_t steps_to_live = ages_.steps_in(life);
    entries_.push_back(
        {spawn, steps_, steps_to_live, slot, static_cast<float>(life), static_cast<float>(frame)});
    std::vector<std::uint32_t>& dying = slots_by_last_step_[steps_ + steps_to_live];
    dying.push_back(slot);
    return {slot, steps_to_live, static_cast<std::uint32_t>(dying.size() - 1)};
}

std::size_t Ledger::advance() {
    const auto due = slots_by_last_step_.extract(++steps_);
    if (due.empty()) return 0;
    free_slots_.insert(free_slots_.end(), due.mapped().begin(), due.mapped().end());
    if (free_slots_.size() == slots_) {
        free_slots_.clear();
        slots_ = 0;
    }
    if (entries_.size() > 2 * (slots_ - free_slots_.size())) living();
    return due.mapped().size();
}

std::span<const Ledger::Entry> Ledger::living() {
    std::erase_if(entries_,
                  [&](const Entry& entry) { return entry.born_after + entry.steps_to_live <= steps_; });
    return entries_;
}

}  // namespace nebula::gpu
