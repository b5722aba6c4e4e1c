#include "search/sums.hpp"

namespace tansmith {

constexpr size_t MOST_KNOWN = 40000;  // about 40 MB

SumTable::SumTable(const Poses& poses) : poses_(poses) {
    for (SumSet* set : {&anything_.areas, &anything_.angles, &anything_.lengths}) set->include_everything();
    anything_.without.fill(&anything_);
}

const Sums& SumTable::of(std::uint32_t unused) {
    if (const auto found = known_.find(unused); found != known_.end()) return found->second;
    if (known_.size() >= MOST_KNOWN) return anything_;
    Sums sums;
    for (const Kind& kind : poses_.kinds) {
        const std::uint32_t piece = first_of(kind, unused);
        if (!piece) continue;
        const Sums& rest = of(unused ^ piece);
        sums = rest;
        sums.without = {};
        sums.areas.include(rest.areas, kind.area);
        for (const double angle : kind.angles) sums.angles.include(rest.angles, angle);
        for (const double run : kind.runs) sums.lengths.include(rest.lengths, run);
        break;
    }
    return known_.emplace(unused, sums).first->second;
}

void SumTable::make_room() {
    if (known_.size() >= MOST_KNOWN) known_.clear();
}

}  // namespace tansmith
