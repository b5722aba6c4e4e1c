// Random figures that meet a filter. Draw number n of a seed depends on nothing else, so draws can be
// shared among any number of cores.
#pragma once

#include <optional>

#include "core/watch.hpp"
#include "making/layout.hpp"
#include "making/likeness.hpp"
#include "making/measures.hpp"

namespace tansmith::making {

struct Made {
    std::uint64_t id;
    std::vector<Ring> rings;  // in the order of the set
};

Measures measure(const Layout& layout, Wanted wanted);
std::uint64_t id_of(const Layout& layout);

// The figure at the set's own scale with its box at the origin, and with any mirror axis upright if the
// filter allows that.
Made presented(Layout layout, const Filter& filter);

Made shown_on(const Likeness& picture, const Layout& layout);  // in the picture's coordinates

// Nothing if this draw found no figure that meets the filter.
std::optional<Made> draw(const Kit& kit, const Filter& filter, std::uint64_t seed, std::uint64_t number, Watch& watch);

}  // namespace tansmith::making
