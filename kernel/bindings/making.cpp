#include "bindings/casters.hpp"
#include "making/evolution.hpp"

// A figure crosses as its id and a tuple of corners for each piece, ready to be kept as they are.
template <>
struct nb::detail::type_caster<tansmith::making::Made> {
    NB_TYPE_CASTER(tansmith::making::Made, const_name("tuple[int, list[Ring]]"))

    static handle from_cpp(const tansmith::making::Made& made, rv_policy, cleanup_list*) noexcept {
        try {
            nb::list rings;
            for (const tansmith::Ring& ring : made.rings) rings.append(nb::tuple(nb::cast(ring)));
            return nb::make_tuple(made.id, rings).release();
        } catch (const std::exception&) {
            return PyErr_NoMemory();
        }
    }
};

namespace tansmith::making {

using Limits = std::vector<std::tuple<int, double, double>>;

Filter filter_of(const Limits& limits, bool symmetric) {
    Filter filter{{}, symmetric};
    for (const auto& [measure, least, most] : limits) {
        if (measure < 0 || measure >= MEASURE_COUNT) throw std::invalid_argument("no such measure");
        filter.limits.push_back({measure, least, most});
    }
    return filter;
}

Measures measures_of(const Rings& rings, const Rings& pieces) {
    const Frame frame(rings);
    Region outline;
    for (const Ring& ring : rings) outline.add(simplified(frame.to_units(ring)));
    Measures measures = measure(outline, EVERY_MEASURE);
    Rings scaled;
    for (const Ring& piece : pieces) scaled.push_back(simplified(frame.to_units(piece)));
    measure_seams(scaled, measures);
    return measures;
}

void bind_making(nb::module_& m) {
    m.def("measures", &measures_of, "rings"_a, "pieces"_a, nb::call_guard<nb::gil_scoped_release>());
    nb::class_<Kit>(m, "Kit")
        .def(
            "__init__",
            [](Kit* kit, const Rings& pieces, bool flips, bool points, bool slides, bool grid) {
                new (kit) Kit(pieces, {flips, points, slides, grid});
            },
            "pieces"_a, "flips"_a, "points"_a, "slides"_a, "grid"_a)
        .def_ro("pitch", &Kit::pitch)
        .def("obeyed_by", [](const Kit& kit, const Rings& rings) { return Layout(kit, rings).whole(); })
        .def(
            "draw",
            [](const Kit& kit, const Limits& limits, bool symmetric, std::uint64_t seed, std::uint64_t first,
               int count) {
                const Filter filter = filter_of(limits, symmetric);
                Watch watch = watch_for({});
                nb::gil_scoped_release released;
                std::vector<Made> found;
                for (int i = 0; i < count; ++i)
                    if (auto made = draw(kit, filter, seed, first + i, watch)) found.push_back(std::move(*made));
                return found;
            },
            "limits"_a, "symmetric"_a, "seed"_a, "first"_a, "count"_a);
    nb::class_<Evolution>(m, "Evolution")
        .def(
            "__init__",
            [](Evolution* evolution, const Kit& kit, const Measures& weights, const Rings& picture,
               Judge judge, bool aimed, const Limits& limits, bool symmetric,
               const std::vector<Rings>& parents, std::uint64_t seed, int population) {
                Goal goal{weights, picture, std::move(judge), aimed, filter_of(limits, symmetric), parents};
                new (evolution) Evolution(kit, std::move(goal), seed, population);
            },
            "kit"_a, "weights"_a, "picture"_a, "judge"_a.none(), "aimed"_a, "limits"_a, "symmetric"_a, "parents"_a,
            "seed"_a, "population"_a)
        .def("breed",
             [](Evolution& evolution, int children) {
                 Watch watch = watch_for({});
                 nb::gil_scoped_release released;
                 evolution.breed(children, watch);
             })
        .def("best", &Evolution::best);
}

}  // namespace tansmith::making
