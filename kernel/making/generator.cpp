// A draw first grows fresh arrangements and takes the first that meets the filter. Where such figures are
// too rare for that (symmetric or convex ones, say), it then anneals the nearest miss towards the filter.
#include "making/generator.hpp"

#include "making/breeder.hpp"

namespace tansmith::making {
namespace {

constexpr int FRESH_TRIES = 100, ANNEALING_STEPS = 3000;
constexpr double COOLEST = 0.1, HOTTEST = 0.3;  // in the steps of Filter::shortfall; no one heat suits all

std::optional<Layout> find(const Kit& kit, const Filter& filter, Random& random, Watch& watch) {
    Breeder breeder(kit, random);
    Layout current(kit), child(kit);
    const Wanted wanted = filter.wanted();
    double shortfall = INFINITY, heat = 0;
    for (int step = 0; step < FRESH_TRIES + ANNEALING_STEPS && !watch.expired(); ++step) {
        if (step == FRESH_TRIES) heat = COOLEST + (HOTTEST - COOLEST) * random.share();
        const bool fresh = step < FRESH_TRIES || !current.placed;
        if (!(fresh ? breeder.grow(child) : breeder.mutate(current, child))) continue;
        const double miss = wanted ? filter.shortfall(measure(child, wanted)) : 0;
        if (miss == 0) return child;
        // A worse step is taken with a chance that falls as the fourth power of its size.
        if (miss < shortfall + 4 * heat * (1 / std::sqrt(std::sqrt(1 - random.share())) - 1)) {
            std::swap(current, child);
            shortfall = miss;
        }
    }
    return {};
}

void stand_upright(Layout& layout, const Motion& mirror, const Filter& filter) {
    const Vec halfway = mirror.turn + Vec{1, 0};  // along the axis
    if (norm(halfway) < CLEAR) return;
    Layout upright = layout;
    upright.move({{0, 0}, unturned({0, 1}, direction(halfway)), {0, 0}, false});
    if (filter.shortfall(measure(upright, filter.wanted())) == 0) layout = std::move(upright);
}

}  // namespace

Measures measure(const Layout& layout, Wanted wanted) {
    Region outline = layout.outline();
    Measures measures = measure(outline, wanted);
    if (wanted & SEAM_MEASURES) measure_seams(layout.rings(), measures);
    return measures;
}

std::uint64_t id_of(const Layout& layout) {
    Region outline = layout.outline();
    outline.link();
    return figure_id(outline.sides());
}

Made shown_on(const Likeness& picture, const Layout& layout) {
    Made made{id_of(layout), layout.rings()};
    for (Ring& ring : made.rings) ring = picture.frame.from_units(ring);
    return made;
}

Made presented(Layout layout, const Filter& filter) {
    Region outline = layout.outline();
    outline.link();
    const Sides sides = outline.sides();
    if (const Motion last = symmetries(sides).back(); last.mirror && !layout.kit->rules.grid)
        stand_upright(layout, last, filter);
    Made made{figure_id(sides), layout.rings()};
    const Vec low = layout.box().low;
    const double unit = layout.kit->unit;
    // Rounding leaves 2 where there was 1.9999999999999996, and makes shared corners the very same.
    const auto tidy = [&](double value) { return std::floor(value * unit * 1e12 + 0.5) / 1e12; };
    for (Ring& ring : made.rings)
        for (Vec& corner : ring) corner = {tidy(corner.x - low.x), tidy(corner.y - low.y)};
    return made;
}

std::optional<Made> draw(const Kit& kit, const Filter& filter, std::uint64_t seed, std::uint64_t number, Watch& watch) {
    Random random(seed, number);
    std::optional<Layout> found = find(kit, filter, random, watch);
    if (!found) return {};
    return presented(std::move(*found), filter);
}

}  // namespace tansmith::making
