#include "search/search.hpp"
#include "bindings/casters.hpp"

namespace tansmith {

namespace {

// An object of a frozen class with slots. Its own constructor would take longer than the search.
nb::object frozen(nb::handle type, std::initializer_list<std::pair<nb::handle, nb::handle>> fields) {
    nb::object made = nb::steal(PyType_GenericAlloc(reinterpret_cast<PyTypeObject*>(type.ptr()), 0));
    for (const auto& [name, value] : fields)
        if (!made || PyObject_GenericSetAttr(made.ptr(), name.ptr(), value.ptr()) != 0) throw nb::python_error();
    return made;
}

// Answers shaped like `pattern`, an Arrangement of the whole set. Each shares what it can with the one before.
nb::tuple answers_of(const Outcome& outcome, size_t most, nb::handle pattern, nb::handle name, nb::handle y_up) {
    static const auto key = [](const char* text) { return nb::handle(PyUnicode_InternFromString(text)); };
    static const nb::handle PIECE = key("piece"), CORNERS = key("corners"), PLACEMENTS = key("placements"),
                            NAME = key("name"), Y_UP = key("y_up");
    struct Piece {
        nb::object name, last;
        Ring corners;
    };
    std::vector<Piece> pieces;
    for (const nb::handle own : pattern.attr(PLACEMENTS))
        pieces.push_back({own.attr(PIECE), nb::borrow(own), Ring(nb::len(nb::object(own.attr(CORNERS))), {NAN, NAN})});
    nb::list answers;
    for (auto corner = outcome.corners.begin(); corner != outcome.corners.end() && answers.size() < most;) {
        nb::list placements;
        for (auto& [piece, last, corners] : pieces) {
            const auto end = corner + std::ptrdiff_t(corners.size());
            if (!std::equal(corner, end, corners.begin(), [](Vec a, Vec b) { return same(a, b, 0); })) {
                corners.assign(corner, end);
                last = frozen(last.type(), {{PIECE, piece}, {CORNERS, nb::cast(corners)}});
            }
            placements.append(last);
            corner = end;
        }
        answers.append(frozen(pattern.type(), {{PLACEMENTS, nb::tuple(placements)}, {NAME, name}, {Y_UP, y_up}}));
    }
    return nb::tuple(answers);
}

}  // namespace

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
    nb::enum_<Outcome::Doubt>(m, "Doubt", nb::is_arithmetic())
        .value("NONE", Outcome::NONE)
        .value("NEAR_MISS", Outcome::NEAR_MISS)
        .value("FINE_DETAIL", Outcome::FINE_DETAIL);
    nb::class_<Outcome>(m, "Outcome")
        .def_ro("finished", &Outcome::finished)
        .def_ro("count", &Outcome::count)
        .def_ro("distinct", &Outcome::distinct)
        .def_ro("obstacle", &Outcome::obstacle)
        .def_ro("error", &Outcome::error)
        .def_ro("rough", &Outcome::rough)
        .def_ro("near_miss", &Outcome::near_miss)
        .def_ro("doubt", &Outcome::doubt)
        .def("answers", &answers_of);
    nb::class_<Solver>(m, "Solver")
        .def(nb::init<const PieceSet&>(), nb::keep_alive<1, 2>())
        .def(
            "solve",
            [](Solver& solver, const Rings& rings, double error, const Numbered& fixed, bool all, size_t keep,
               bool distinct, std::optional<double> seconds, bool shortcuts, double steps) {
                Watch watch = watch_for(seconds);
                watch.allow(steps);
                const nb::gil_scoped_release released;
                return solver.solve(Figure(rings, error), {placed_of(fixed), all, keep, distinct, shortcuts}, watch);
            },
            "rings"_a, "error"_a, "fixed"_a, "all"_a, "keep"_a, "distinct"_a, "seconds"_a.none(), "shortcuts"_a = true,
            "steps"_a = double(INFINITY));
}

}  // namespace tansmith
