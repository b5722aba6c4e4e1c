#include "making/evolution.hpp"

#include <algorithm>
#include <stdexcept>
#include <unordered_set>

namespace tansmith::making {
namespace {

// Members differ by at least this mean change in the distances between pieces, and results by more.
constexpr double SPACING = 0.15, HONOURED_SPACING = 0.25;
constexpr double MOST_SHARED = 0.93;               // of their area, by two results on one picture
constexpr int PATIENCE = 100;                      // generations without a better best
constexpr int REUNION = 4;                         // one population in so many starts from the best of the earlier ones
constexpr double CROSSING = 0.15, NUDGING = 0.35;  // shares of the children
constexpr double NO_COPY = 0.999;  // the likeness is too coarse to put a copy before a near miss by itself
constexpr int TRIES_FOR_A_VARIANT = 8;
constexpr size_t MOST_HONOURED = 200;
constexpr double UNJUDGED = 100;  // ranks a figure that fails the filter below all that reached the judge

// The distances between pieces, in an order that ignores which of two equal pieces is which.
std::vector<double> traits_of(const Layout& layout) {
    const Placements& pieces = layout.pieces;
    std::vector<double> traits;
    traits.reserve(pieces.size() * pieces.size() / 2);
    for (size_t a = 0; a < pieces.size(); ++a) {
        for (size_t b = 0; b < a; ++b) {
            const auto [low, high] = std::minmax(pieces[a].pose->kind, pieces[b].pose->kind);
            traits.push_back(1000 * (32 * low + high) + norm(pieces[a].centre - pieces[b].centre));
        }
    }
    std::sort(traits.begin(), traits.end());
    return traits;
}

bool alike(const std::vector<double>& a, const std::vector<double>& b, double spacing) {
    double left = spacing * a.size();
    for (size_t i = 0; i < a.size() && left > 0; ++i) left -= std::abs(a[i] - b[i]);
    return left > 0;
}

}  // namespace

Evolution::Evolution(const Kit& kit, Goal goal, std::uint64_t seed, int population)
    : kit_(kit), goal_(std::move(goal)), random_(seed),
      picture_(goal_.picture.empty() ? std::nullopt : std::optional(Likeness(kit_, goal_.picture))),
      breeder_(kit_, random_, picture_ ? &*picture_ : nullptr), size_(population), wanted_(0), child_(kit_) {
    for (int m = 0; m < MEASURE_COUNT; ++m) wanted_ |= Wanted(goal_.weights[m] != 0) << m;
    wanted_ |= goal_.filter.wanted();
    for (const auto& rings : goal_.parents) {
        Layout parent(kit_, rings);
        if (!parent.placed) continue;
        if (picture_ && !kit_.rules.grid) {
            const Box box = parent.box();
            parent.move(shift_by(picture_->inside[picture_->inside.size() / 2] - (box.low + box.high) * 0.5));
        }
        parent_ids_.push_back(id_of(parent));
        parents_.push_back(parent);
    }
    for (const auto& rings : goal_.copies)
        if (const Layout copy = on_picture(rings); copy.placed == kit_.all) consider(copy, true);
}

Layout Evolution::on_picture(const Rings& rings) const {
    if (!picture_) throw std::invalid_argument("there is no picture");
    return picture_->laid_on(kit_, rings);
}

void Evolution::breed(int children, Watch& watch) {
    for (; children > 0 && !watch.expired(); --children) {
        if (++stale_ > PATIENCE * int(size_)) start_afresh();
        if (conceive()) consider(child_);
    }
}

void Evolution::consider(const Layout& layout, bool copy) {
    const bool full = population_.size() >= size_;
    const Rank bar = full ? population_.back().rank : Rank{INFINITY, -INFINITY};
    const Rank rank = rank_of(layout, bar.shortfall == 0 && !wanted_ && !goal_.judge ? bar.fitness : -INFINITY, copy);
    if (rank < bar) return;
    const Member child = member_of(layout, rank);
    const double polish = picture_ ? 1e-3 : 0;  // nudges gain a little for ever
    if (population_.empty() || population_[0].rank < Rank{rank.shortfall, rank.fitness - polish}) stale_ = 0;
    const bool known = !goal_.aimed && std::count(parent_ids_.begin(), parent_ids_.end(), child.id);
    if (admit(population_, child, size_, SPACING) && rank.shortfall == 0 && !known)
        admit(honoured_, child, MOST_HONOURED, HONOURED_SPACING);
}

bool Evolution::conceive() {
    const bool young = ++age_ <= int(size_) || population_.empty();
    if (!parents_.empty() && (young || (!goal_.aimed && population_[0].rank.shortfall == 0))) {
        const Layout& mother = parents_[random_.below(parents_.size())];
        const Layout& father = parents_[random_.below(parents_.size())];
        return &mother == &father ? breeder_.mutate(mother, child_) : breeder_.cross(mother, father, child_);
    }
    if (young) return breeder_.grow(child_);
    const Layout& mother = chosen();
    if (picture_ && random_.chance(NUDGING)) return breeder_.nudge(mother, child_);
    return random_.chance(CROSSING) ? breeder_.cross(mother, chosen(), child_) : breeder_.mutate(mother, child_);
}

// The fitter of two members.
const Layout& Evolution::chosen() {
    const int one = random_.below(population_.size()), other = random_.below(population_.size());
    return population_[std::min(one, other)].layout;
}

Evolution::Rank Evolution::rank_of(const Layout& layout, double bar, bool copy) {
    Rank rank{0, goal_.aimed ? 0 : random_.share()};
    if (picture_) rank.fitness = copy ? 1 : std::min(picture_->score(layout, bar), NO_COPY);
    if (wanted_) {
        const Measures measures = measure(layout, wanted_);
        rank.shortfall = goal_.filter.shortfall(measures);
        for (int m = 0; m < MEASURE_COUNT; ++m) rank.fitness += goal_.weights[m] * measures[m];
    }
    rank.fitness = std::floor(rank.fitness * 1e9 + 0.5) / 1e9;  // rounding noise must not pass for progress
    if (!goal_.judge) return rank;
    if (rank.shortfall > 0) return {rank.shortfall + UNJUDGED, rank.fitness};
    const auto [shortfall, fitness] = goal_.judge(shown(layout));
    return {shortfall, rank.fitness + fitness};
}

Evolution::Member Evolution::member_of(const Layout& layout, Rank rank) const {
    return {layout, rank, id_of(layout), traits_of(layout)};
}

bool Evolution::admit(Members& members, const Member& child, size_t room, double spacing) const {
    const auto rival = [&](const Member& member) {
        return member.id == child.id || alike(member.traits, child.traits, spacing);
    };
    // A child goes before its equals, so that a population can drift across level ground.
    const auto no_fitter = [&](const Member& member) { return !(child.rank < member.rank); };
    const auto place = std::find_if(members.begin(), members.end(), no_fitter);
    const size_t index = place - members.begin();
    if (index >= room || std::any_of(members.begin(), place, rival)) return false;
    members.erase(std::remove_if(place, members.end(), rival), members.end());
    members.insert(members.begin() + index, child);
    if (members.size() > room) members.pop_back();
    return true;
}

void Evolution::start_afresh() {
    population_.clear();
    age_ = stale_ = 0;
    if (++populations_ % REUNION) return;
    population_.assign(honoured_.begin(), honoured_.begin() + std::min(size_, honoured_.size()));
    age_ = int(size_);
}

Made Evolution::shown(const Layout& layout) const {
    return picture_ ? shown_on(*picture_, layout) : presented(layout, goal_.filter);
}

std::vector<std::pair<Made, double>> Evolution::best(int count) const {
    std::vector<std::pair<Made, double>> found;
    std::vector<Sides> outlines;
    int spare = int(honoured_.size()) - count;
    for (const Member& member : honoured_) {
        if (int(found.size()) >= count) break;
        // Pieces may lie quite differently and yet make nearly the same silhouette.
        const Sides outline = member.layout.outline().sides();
        const auto twin = [&](const Sides& other) { return shared_area(outline, other) > MOST_SHARED * SET_AREA; };
        if (picture_ && std::any_of(outlines.begin(), outlines.end(), twin) && spare-- > 0) continue;
        outlines.push_back(outline);
        found.emplace_back(shown(member.layout), member.rank.fitness);
    }
    return found;
}

std::vector<std::pair<Made, double>> Evolution::variants(const Rings& parent, int count, double slack) {
    std::vector<std::pair<Made, double>> found;
    const Layout layout = on_picture(parent);
    if (layout.placed != kit_.all) return found;
    const double bar = rank_of(layout, -INFINITY).fitness - slack;
    std::unordered_set<std::uint64_t> met{id_of(layout)};
    for (int tries = TRIES_FOR_A_VARIANT * count; tries > 0 && int(found.size()) < count; --tries) {
        if (!breeder_.mutate(layout, child_)) continue;
        const Rank rank = rank_of(child_, wanted_ ? -INFINITY : bar);
        if (rank.shortfall == 0 && rank.fitness >= bar && met.insert(id_of(child_)).second)
            found.emplace_back(shown(child_), rank.fitness);
    }
    return found;
}

}  // namespace tansmith::making
