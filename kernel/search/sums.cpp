#include "search/sums.hpp"

namespace tansmith {
namespace {

constexpr size_t MOST_KNOWN = 40000;  // about 40 MB

void note(std::vector<double>& values, double value) {
    const auto equal = [&](double old) { return std::abs(old - value) < 1e-9; };
    if (std::none_of(values.begin(), values.end(), equal)) values.push_back(value);
}

}  // namespace

void SumSet::include(const SumSet& others, double plus_bands) {
    const int least = int(std::min(plus_bands, 64.0 * WORDS));
    for (const int bands : {least, least + 1}) {
        const int skip = bands / 64, shift = bands % 64;
        for (int w = skip + 1; w < WORDS; ++w)
            words_[w] |= others.words_[w - skip] << shift | others.words_[w - skip - 1] >> 1 >> (63 - shift);
    }
}

SumTable::SumTable(const PieceSet& set) : set_(set), terms_(set.kinds.size()) {
    for (SumSet* sums : {&anything_.areas, &anything_.angles, &anything_.lengths}) sums->include_everything();
    anything_.without.fill(&anything_);
    for (const Pose& pose : set.standing) note(terms_[pose.kind].angles, pose.angle);

    // A piece that lies along a straight wall touches it with every one of its own sides on that line.
    // Each choice among them is noted, since the wall may end between two.
    const double near = std::min(Margins(MOST_ERROR).fits, set.finest / 4);
    for (size_t kind = 0; kind < terms_.size(); ++kind) {
        const Sides& sides = set.faces[set.kinds[kind].pieces[0]][0].sides;
        for (const Side& base : sides) {
            std::vector<std::pair<double, double>> level;
            for (const Side& side : sides) {
                const Vec a = unturned(side.a - base.a, base.along), b = unturned(side.b - base.a, base.along);
                if (b.x > a.x && std::max(std::abs(a.y), std::abs(b.y)) <= near) level.emplace_back(a.x, side.length);
            }
            std::sort(level.begin(), level.end());
            terms_[kind].split |= level.size() > 1;
            for (size_t first = 0; first < level.size(); ++first) {
                double run = 0;
                for (size_t i = first; i < level.size(); ++i) note(terms_[kind].runs, run += level[i].second);
            }
        }
    }
}

const Sums& SumTable::of(Mask unused) {
    if (const auto found = known_.find(unused); found != known_.end()) return found->second;
    if (known_.size() >= MOST_KNOWN) return anything_;
    Sums sums;
    for (size_t kind = 0; kind < terms_.size(); ++kind) {
        const Mask piece = first_of(set_.kinds[kind], unused);
        if (!piece) continue;
        const Sums& rest = of(unused ^ piece);
        sums = rest;
        sums.without = {};
        sums.areas.include(rest.areas, set_.kinds[kind].area * AREAS);
        for (const double angle : terms_[kind].angles) sums.angles.include(rest.angles, angle * ANGLES);
        for (const double run : terms_[kind].runs) sums.lengths.include(rest.lengths, run * LENGTHS);
        break;
    }
    return known_.emplace(unused, sums).first->second;
}

void SumTable::make_room() {
    if (known_.size() >= MOST_KNOWN) known_.clear();
}

}  // namespace tansmith
