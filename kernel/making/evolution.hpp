// A steady-state genetic algorithm. Each child comes from one parent or two, and takes the place of the
// least fit member. To keep the population varied, a child that is much like some members competes with
// those alone. When a population stops improving, a new one starts: from scratch, or now and then from the
// best of all earlier ones.
#pragma once

#include <functional>

#include "making/breeder.hpp"
#include "making/generator.hpp"

namespace tansmith::making {

// The caller's own opinion of a figure: how far it is from being acceptable, and its fitness.
using Judge = std::function<std::pair<double, double>(const Made&)>;

struct Goal {
    Measures weights{};
    std::vector<Ring> picture;  // may be empty
    Judge judge;                // may be empty
    bool aimed;                 // if not, any children of the parents will do
    Filter filter;
    std::vector<std::vector<Ring>> parents;
    std::vector<std::vector<Ring>> copies;  // answers to the picture itself, which have a likeness of 1
};

class Evolution {
public:
    Evolution(const Kit& kit, Goal goal, std::uint64_t seed, int population);
    Evolution(const Evolution&) = delete;

    // How children are shared among calls changes nothing.
    void breed(int children, Watch& watch);

    // The fittest figures met so far that meet the filter and are unlike each other, with their fitness.
    // With a picture they are in its coordinates.
    std::vector<std::pair<Made, double>> best(int count) const;

    // Up to `count` other figures, each one change from a parent that lies on the picture, with their fitness.
    // They meet the filter, and are at most `slack` less fit. This lets the caller judge many at once.
    std::vector<std::pair<Made, double>> variants(const Rings& parent, int count, double slack);

private:
    struct Rank {
        double shortfall, fitness;
        bool operator<(const Rank& other) const {
            return shortfall != other.shortfall ? shortfall > other.shortfall : fitness < other.fitness;
        }
    };
    struct Member {
        Layout layout;
        Rank rank;
        std::uint64_t id;
        std::vector<double> traits;
    };
    using Members = std::vector<Member>;  // the fittest first

    bool conceive();
    const Layout& chosen();
    Layout on_picture(const Rings& rings) const;
    void consider(const Layout& layout, bool copy = false);
    Rank rank_of(const Layout& layout, double bar, bool copy = false);
    Member member_of(const Layout& layout, Rank rank) const;
    bool admit(Members& members, const Member& child, size_t room, double spacing) const;
    void start_afresh();
    Made shown(const Layout& layout) const;

    const Kit& kit_;
    const Goal goal_;
    Random random_;
    std::optional<Likeness> picture_;
    Breeder breeder_;
    const size_t size_;
    Wanted wanted_;
    std::vector<Layout> parents_;
    std::vector<std::uint64_t> parent_ids_;
    Members population_, honoured_;
    Layout child_;
    int age_ = 0, stale_ = 0, populations_ = 0;  // the first two are counted in children
};

}  // namespace tansmith::making
