// Healing: make exact whatever so nearly holds that it must have been meant.
//
// Seams close first, then corners meet, then turns become multiples of 45° and pieces slide to round
// places along each other. "So nearly" is measured on the figure itself, so a sharp picture keeps a near
// miss that a rough drawing loses. A snap is dropped if it cannot hold together with the surer ones.
#pragma once

#include "core/watch.hpp"
#include "fit/layout.hpp"

namespace tansmith::fit {

// The layout must be legal, and stays so. No snap takes its fit below `least_fit`.
void heal(Layout& layout, const PieceSet& set, double least_fit, Watch& watch);

}  // namespace tansmith::fit
