#include "bindings/casters.hpp"
#include "core/identity.hpp"
#include "core/weld.hpp"

namespace tansmith {
namespace {

nb::tuple tuple_of(const std::vector<Rings>& polygons) {
    nb::list parts;
    for (const Rings& part : polygons) parts.append(nb::tuple(nb::cast(part)));
    return nb::tuple(parts);
}

// Each as a flip, a turn in radians, a shift, and the corner of the shape that lies on the ring's first.
auto ways_of(const Ring& shape, const Ring& ring, double near) {
    std::vector<std::tuple<bool, double, Vec, int>> ways;
    for (const auto& [seat, motion] : ways_to_lay(shape, ring, near))
        ways.emplace_back(seat.flipped, std::atan2(motion.turn.y, motion.turn.x), motion({0, 0}), seat.corner);
    return ways;
}

}  // namespace

void bind_figures(nb::module_& m) {
    m.attr("SET_AREA") = SET_AREA;
    m.attr("FARTHEST") = FARTHEST;
    m.attr("TOLERANCE") = TOLERANCE;
    m.attr("SLACK") = SLACK;
    m.attr("ROUNDING") = ROUNDING;
    m.attr("SAME_SHAPE") = SAME_SHAPE;
    m.attr("TRUE_SHAPE") = TRUE_SHAPE;
    m.def("forgiven", [](double error) { return Margins(within_limits(error)).forgiven; });

    m.def("weld", [](std::vector<Rings> polygons) {
        const Welded welded = weld(std::move(polygons));
        return nb::make_tuple(tuple_of(welded.parts), welded.done, welded.near, welded.error);
    });
    m.def("figure_id", [](const Rings& rings) { return figure_id(Figure(rings).outline().sides()); });
    m.def("sides", [](const Rings& rings) {
        const Figure figure(rings);
        std::vector<std::pair<Vec, Vec>> sides;
        for (const Side& side : sides_of(figure.outline().rings()))
            sides.emplace_back(figure.frame.from_units(side.a), figure.frame.from_units(side.b));
        return sides;
    });
    m.def("ways_to_lay", &ways_of);
    m.def("coincide", &coincide);
    nb::class_<PieceSet>(m, "PieceSet")
        .def(nb::init<const Rings&, bool>(), "pieces"_a, "flips"_a)
        .def_ro("kinds", &PieceSet::kind_of);
}

}  // namespace tansmith
