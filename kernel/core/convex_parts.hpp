// Cut a simple polygon into a few convex parts: clip ears, then undo each cut that is not needed.
#pragma once

#include <utility>
#include <vector>

#include "core/geometry.hpp"

namespace tansmith {

struct ConvexParts {  // by the indices of the ring's corners
    std::vector<std::vector<int>> parts;
    std::vector<std::pair<int, int>> cuts;
};

ConvexParts convex_parts(const Ring& ring);  // the ring has positive area

}  // namespace tansmith
