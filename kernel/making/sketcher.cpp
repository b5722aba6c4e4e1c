#include "making/sketcher.hpp"

#include <algorithm>

namespace tansmith::making {
namespace {

constexpr int RUN = 1500, SHORT_RUN = 300;               // steps from a fresh start, and from a parent
constexpr double HOT = 0.05, WARM = 0.03, COLD = 0.008;  // for a fresh start, for a variant, and at the end
constexpr double SHIFTING = 0.15, SLIDING = 0.25;        // shares of the steps; the rest lift pieces
constexpr double SHIFT = 0.15, SLIDE_REACH = 0.8, SLIDE_STEP = 0.25;  // in units
constexpr int MOST_LIFTED = 4, PLACES = 60;                           // the places are tried for each
constexpr double SNUG = 0.015, NOISE = 0.04;  // added to a place's worth for each neighbour, and by chance
constexpr double NOTED = 0.08;                // a figure this near the best of its run is remembered
constexpr double COPYING = 0.4;               // charged to a start that is a copy, so that it is soon left

}  // namespace

Sketcher::Sketcher(const Kit& kit, const Rings& picture, double most_shared, std::uint64_t seed)
    : kit_(kit), stances_(kit), taste_(kit, stances_, picture), random_(seed), most_shared_(most_shared) {
    Rings rings;
    for (const Ring& ring : picture) rings.push_back(taste_.picture.frame.to_units(ring));
    picture_ = sides_of(rings);
}

Sketcher::Found Sketcher::sketch(int steps, int count) {
    for (; steps > 0; steps -= RUN) {
        Sketch sketch(kit_.size());
        if (put_back(sketch, kit_.all, NAN)) anneal(sketch, std::min(steps, RUN), HOT, NOTED);
    }
    return best(count);
}

Sketcher::Found Sketcher::vary(const Rings& parent, int steps, int count, double slack) {
    const Sketch sketch = sketch_of(stances_, taste_.picture.laid_on(kit_, parent));
    for (; steps > 0 && !sketch.empty(); steps -= SHORT_RUN) anneal(sketch, std::min(steps, SHORT_RUN), WARM, slack);
    return best(count);
}

void Sketcher::anneal(Sketch sketch, int steps, double heat, double slack) {
    double score = taste_.score(sketch), top = -INFINITY;
    if (copies(taste_.contour.sides)) score -= COPYING;
    Sketch next;
    for (int left = steps; left > 0; --left) {
        next = sketch;
        if (!step(next)) continue;
        // Near enough to the usual logarithm, which differs between platforms.
        const double luck = random_.share(), bar = score - (COLD + (heat - COLD) * left / steps) * luck / (1.2 - luck);
        const double least = std::min(bar, std::max(top, score) - slack), value = taste_.score(next, least);
        if (value < least || !hangs_together(next) || copies(taste_.contour.sides)) continue;
        top = std::max(top, value);
        if (value > top - slack) note(next, value);
        if (value >= bar) sketch.swap(next), score = value;
    }
}

bool Sketcher::step(Sketch& sketch) {
    const double way = random_.share();
    if (way < SHIFTING) {
        const Vec shift{random_.about(SHIFT), random_.about(SHIFT)};
        for (Spot& spot : sketch) spot = Spot(*spot.stance, spot.at + shift);
        return true;
    }
    if (way < SHIFTING + SLIDING) return slide(sketch);
    Mask lifted = 0, near = kit_.all;
    for (int left = std::min(1 + random_.below(MOST_LIFTED), kit_.size() - 1); left > 0; --left) {
        const int piece = random_.among((near & ~lifted && random_.chance(0.8) ? near : kit_.all) & ~lifted);
        near = (lifted ? near : 0) | touching(sketch, piece);
        lifted |= bit(piece);
    }
    return put_back(sketch, lifted, taste_.mirror < 0 ? NAN : middle_across(sketch, taste_.mirror));
}

// A limb goes along one of the bearings until an anchor of its own is level with one of the rest.
bool Sketcher::slide(Sketch& sketch) {
    Mask limb = 0, near = kit_.all;
    for (int left = 1 + random_.below(kit_.size() / 2); left > 0 && near & ~limb; --left) {
        const int piece = random_.among(near & ~limb);
        near = (limb ? near : 0) | touching(sketch, piece);
        limb |= bit(piece);
    }
    const auto anchor = [&](Mask pieces) {
        const Spot& spot = sketch[random_.among(pieces)];
        return spot.at + spot.stance->anchors[random_.below(spot.stance->anchors.size())];
    };
    for (int tries = 0; tries < 12; ++tries) {
        const Vec own = anchor(limb), apart = anchor(kit_.all & ~limb) - own;
        const int along = random_.below(BEARINGS), across = (along + 7 + random_.below(3)) % BEARINGS;
        const Vec shift = dot(apart, apart) < SLIDE_REACH * SLIDE_REACH
                              ? apart
                              : BEARING[along] * (dot(apart, BEARING[across]) / dot(BEARING[along], BEARING[across]));
        if (norm(shift) < CLEAR || norm(shift) > SLIDE_REACH) continue;
        float gap = INFINITY;
        each(limb, [&](int piece) {
            const Spot moved(*sketch[piece].stance, sketch[piece].at + shift);
            each(kit_.all & ~limb, [&](int other) { gap = std::min(gap, moved.gap_to(sketch[other])); });
        });
        if (std::abs(gap) > EXACT) continue;
        each(limb, [&](int piece) { sketch[piece] = Spot(*sketch[piece].stance, sketch[piece].at + shift); });
        return true;
    }
    return false;
}

// The larger pieces tend to go first.
bool Sketcher::put_back(Sketch& sketch, Mask lifted, double axis) {
    const double noise = lifted & (lifted - 1) ? NOISE : 2 * NOISE;
    while (lifted) {
        const int one = random_.among(lifted), other = random_.among(lifted);
        const auto area = [&](int piece) { return kit_.kinds[kit_.kind_of[piece]].area; };
        const int piece = area(one) < area(other) ? other : one;
        if (!put(sketch, kit_.all & ~lifted, piece, axis, noise)) return false;
        lifted &= ~bit(piece);
    }
    return true;
}

// Along a bare side of the placed pieces, with an end or the middle level with something; or on one of their corners.
bool Sketcher::put(Sketch& sketch, Mask placed, int piece, double axis, double noise) {
    const Spot* others[32];
    int count = 0;
    landmarks_.clear();
    each(placed, [&](int other) {
        const Spot& spot = *(others[count++] = &sketch[other]);
        for (const Vec corner : spot.stance->lying.corners)
            landmarks_.push_back(std::isnan(axis) ? spot.at + corner
                                                  : reflected(spot.at + corner, BEARING[taste_.mirror], axis));
    });
    bare_.trace(sketch, placed);
    const auto& flanks = stances_.flanks[kit_.kind_of[piece]];
    const auto proposal = [&](Dice& dice) -> std::pair<int, Vec> {
        const int host = dice.below(bare_.sides.size()), way = dice.below(16);
        const auto& facing = flanks[way < 2 || !placed ? dice.below(BEARINGS) : bare_.bearings[host] ^ 4];
        const auto& [stance, start, length] = facing[dice.below(facing.size())];
        if (!placed) return {stance, taste_.picture.inside[dice.below(taste_.picture.inside.size())]};
        const Side& side = bare_.sides[host];
        // How far along the host's side the guest's starts, which runs back along it.
        double far = way < 6 ? length : way < 10 ? side.length : (side.length + length) / 2;
        if (way < 2) far = 0;
        if (way > 10) {
            const Vec landmark = landmarks_[dice.below(landmarks_.size())];
            far = dot(landmark - side.a, side.along) + length / 2 * dice.below(3);
            if (far < 0 || far > side.length + length) far = (side.length + length) / 2 + (way - 13) * SLIDE_STEP;
        }
        return {stance, side.a + side.along * far - start};
    };
    double most = -INFINITY;
    for (int tries = PLACES; tries > 0; --tries) {
        Dice dice = random_.dice();
        const auto [number, at] = proposal(dice);
        double value = taste_.worth(number, at) + noise / 64 * dice.below(64);
        if (value + 3 * SNUG <= most) continue;
        const Spot spot(stances_.all[number], at);
        float gap = INFINITY;
        int touched = 0;
        for (int i = 0; i < count; ++i) {
            const float own = spot.gap_to(*others[i]);
            gap = std::min(gap, own), touched += own < EXACT;
        }
        value += SNUG * std::min(touched, 3);
        if (value > most && (std::abs(gap) < EXACT || !placed)) most = value, sketch[piece] = spot;
    }
    return most > -INFINITY;
}

// As it lies, or with their centroids together, since a copy would otherwise escape by shifting.
bool Sketcher::copies(const Sides& outline) const {
    if (most_shared_ >= 1) return false;
    const Motion centring = shift_by(centroid_of(picture_) - centroid_of(outline));
    return std::max(shared_area(picture_, outline, {}), shared_area(picture_, outline, centring)) >
           most_shared_ * SET_AREA;
}

void Sketcher::note(const Sketch& sketch, double score) {
    const Sides& sides = taste_.contour.sides;
    Box box;
    for (const Side& side : sides) box.include(side.a);
    std::uint64_t key = 0;
    for (const Side& side : sides) {  // coarsely, so that a slight slide makes no new figure
        const Vec at = (side.a - box.low) * 3.1;
        key += Random(std::uint64_t(at.x + 0.37), std::uint64_t(at.y + 0.37)).below(1 << 30);
    }
    const auto [place, fresh] = met_.try_emplace(key, score, sketch);
    if (!fresh && place->second.first < score) place->second = {score, sketch};
}

Sketcher::Found Sketcher::best(int count) {
    std::vector<std::pair<double, std::uint64_t>> order;
    order.reserve(met_.size());
    for (const auto& [key, one] : met_) order.emplace_back(-one.first, key);
    std::sort(order.begin(), order.end());
    Found found;
    for (const auto& [charge, key] : order) {
        if (int(found.size()) >= count) break;
        const Layout layout = layout_of(kit_, met_[key].second);
        if (layout.whole()) found.emplace_back(shown_on(taste_.picture, layout), -charge);
    }
    met_.clear();
    return found;
}

}  // namespace tansmith::making
