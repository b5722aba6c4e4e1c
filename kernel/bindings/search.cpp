#include "bindings/casters.hpp"
#include "search/search.hpp"

namespace tansmith {

using Pieces = std::vector<std::pair<int, Ring>>;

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
        .def("answers", [](const Outcome& outcome, size_t most) {
            std::vector<Pieces> answers;
            for (const auto& answer : outcome.answers) {
                if (answers.size() == most) break;
                Pieces& pieces = answers.emplace_back();
                for (const Placed& placed : answer) pieces.emplace_back(placed.piece, placed.corners);
            }
            return answers;
        });
    nb::class_<Solver>(m, "Solver")
        .def(nb::init<const Rings&, bool>(), "pieces"_a, "flips"_a)
        .def(
            "solve",
            [](Solver& solver, Rings rings, const Pieces& fixed, bool all, size_t keep, bool distinct,
               std::optional<double> seconds) {
                Query query{std::move(rings), {}, all, keep, distinct};
                for (const auto& [piece, corners] : fixed) query.fixed.push_back({piece, corners});
                Watch watch = watch_for(seconds);
                nb::gil_scoped_release released;
                return solver.solve(query, watch);
            },
            "rings"_a, "fixed"_a, "all"_a, "keep"_a, "distinct"_a, "seconds"_a.none());
}

}  // namespace tansmith
