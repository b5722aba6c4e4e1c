#include "bindings/casters.hpp"
#include "core/identity.hpp"

namespace tansmith {

Region outline_of(const Rings& rings) { return outline(rings, Frame(rings)); }

void bind_figures(nb::module_& m) {
    m.attr("TOLERANCE") = TOLERANCE;
    m.attr("SET_AREA") = SET_AREA;
    m.def("figure_id", [](const Rings& rings) { return figure_id(outline_of(rings)); });
    m.def("sides", [](const Rings& rings) {
        const Frame frame(rings);
        std::vector<std::pair<Vec, Vec>> sides;
        for (const Ring& ring : outline(rings, frame).rings())
            for (size_t i = 0; i < ring.size(); ++i)
                sides.emplace_back(frame.from_units(ring[i]), frame.from_units(ring[(i + 1) % ring.size()]));
        return sides;
    });
}

}  // namespace tansmith
