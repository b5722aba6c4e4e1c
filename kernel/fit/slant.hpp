// What a figure's sides tell of the slant of the camera, before any piece is laid.
#pragma once

#include "fit/target.hpp"

namespace tansmith::fit {

// The view under which most sides run at multiples of 45° to each other, as they do in most figures of
// most sets. It is only a place to start: the pieces decide.
View likely_slant(const Target& target);

// Whether a phone held over a page could give this view. Any four corners are a square from somewhere, so
// a figure with few sides must also narrow with distance as much as its foreshortening implies.
bool mild(const View& view, const Target& target);

}  // namespace tansmith::fit
