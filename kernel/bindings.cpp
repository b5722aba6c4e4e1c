// The kernel as Python sees it. Its types are in src/tansmith/_kernel.pyi.
#include "identity.hpp"
#include "python.hpp"
#include "search.hpp"

using namespace tansmith;

namespace {

using Rings = std::vector<Ring>;
using Pieces = std::vector<std::pair<int, Ring>>;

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

void bind_search(nb::module_& m) {
    nb::enum_<Obstacle::Kind>(m, "ObstacleKind")
        .value("NONE", Obstacle::NONE)
        .value("CORNERS", Obstacle::CORNERS)
        .value("AREA", Obstacle::AREA)
        .value("ANGLE", Obstacle::ANGLE)
        .value("SIDE", Obstacle::SIDE)
        .value("NO_FIT", Obstacle::NO_FIT);
    nb::class_<Obstacle>(m, "Obstacle")
        .def_ro("kind", &Obstacle::kind)
        .def_ro("at", &Obstacle::at)
        .def_ro("to", &Obstacle::to)
        .def_ro("value", &Obstacle::value);
    nb::class_<Outcome>(m, "Outcome")
        .def_ro("finished", &Outcome::finished)
        .def_ro("count", &Outcome::count)
        .def_ro("distinct", &Outcome::distinct)
        .def_ro("nodes", &Outcome::nodes)
        .def_ro("obstacle", &Outcome::obstacle)
        .def("answers", [](const Outcome& outcome) {
            std::vector<Pieces> answers;
            for (const auto& answer : outcome.answers) {
                Pieces& pieces = answers.emplace_back();
                for (const Placed& placed : answer) pieces.emplace_back(placed.piece, placed.corners);
            }
            return answers;
        });
    nb::class_<Solver>(m, "Solver")
        .def(nb::init<const Rings&, bool>(), "pieces"_a, "flips"_a)
        .def(
            "solve",
            [](Solver& solver, Rings rings, const Pieces& fixed, bool all, bool keep, bool distinct,
               std::optional<double> seconds) {
                Query query{std::move(rings), {}, all, keep, distinct};
                for (const auto& [piece, corners] : fixed) query.fixed.push_back({piece, corners});
                Watch watch = watch_for(seconds);
                nb::gil_scoped_release released;
                return solver.solve(query, watch);
            },
            "rings"_a, "fixed"_a, "all"_a, "keep"_a, "distinct"_a, "seconds"_a.none());
}

}  // namespace

NB_MODULE(_kernel, m) {
    bind_figures(m);
    bind_search(m);
}
