#include "bindings/casters.hpp"
#include "grading/blind.hpp"
#include "grading/gap.hpp"
#include "grading/room.hpp"

namespace tansmith::grading {

void bind_spots(nb::module_& m) {
    nb::class_<Spots>(m, "SpotTable")
        .def(
            "__init__",
            [](Spots* self, const PieceSet& set, const Rings& rings, const std::vector<Rings>& answers,
               std::optional<double> seconds) {
                Watch watch = watch_for(seconds);
                nb::gil_scoped_release released;
                new (self) Spots(set, Figure(rings), answers, watch);
            },
            "pieces"_a, "rings"_a, "answers"_a, "seconds"_a.none(), nb::keep_alive<1, 2>())
        .def_ro("finished", &Spots::finished)
        .def_ro("used", &Spots::used)
        .def_ro("answers", &Spots::answers)
        .def("__len__", [](const Spots& spots) { return spots.all.size(); })
        .def("placements",
             [](const Spots& spots) {
                 Numbered placements;
                 for (const Placement& spot : spots.all) {
                     const int piece = spots.set.kinds[spot.pose->kind].pieces[0];
                     placements.emplace_back(piece, spots.frame.from_units(spot.corners_as(spots.set, piece)));
                 }
                 return placements;
             })
        .def("overlapping",
             [](const Spots& spots, size_t spot) {
                 std::vector<size_t> others;
                 for (size_t s = 0; s < spots.all.size(); ++s)
                     if (overlap(spots.all.at(spot), spots.all[s], SLACK) > 0) others.push_back(s);
                 return others;
             })
        .def(
            "trials",
            [](const Spots& spots, int tries, std::optional<double> seconds) {
                Watch watch = watch_for(seconds);
                nb::gil_scoped_release released;
                return grading::trials(spots, tries, watch);
            },
            "tries"_a, "seconds"_a.none());
}

void bind_gaps(nb::module_& m) {
    m.def("shares_along", &shares_along, nb::call_guard<nb::gil_scoped_release>());
    nb::class_<Gap>(m, "GapRegion")
        .def(
            "__init__", [](Gap* self, const PieceSet& set, const Rings& rings) { new (self) Gap(set, Figure(rings)); },
            nb::keep_alive<1, 2>())
        .def_prop_ro("kinds", [](const Gap& gap) { return gap.set->kind_of; })
        .def(
            "extension_lines",
            [](const Gap& gap, std::optional<double> seconds) {
                Watch watch = watch_for(seconds);
                const nb::gil_scoped_release released;
                return gap.extension_lines(watch);
            },
            "seconds"_a.none())
        .def("without", &Gap::without, nb::keep_alive<0, 1>())
        .def("rings", [](const Gap& gap) { return gap.region.rings(); })
        .def(
            "fits",
            [](const Gap& gap, const std::vector<int>& kinds, std::optional<double> seconds) {
                Watch watch = watch_for(seconds);
                const nb::gil_scoped_release released;
                std::vector<std::tuple<Vec, Vec, double, Numbered>> openings;
                for (auto& opening : gap.fits(kinds, watch))
                    openings.emplace_back(opening.at, opening.to, opening.angle, opening.fits);
                return openings;
            },
            "kinds"_a, "seconds"_a.none())
        .def(
            "has_room_only_in",
            [](const Gap& gap, int kind, const Rings& places, std::optional<double> seconds) {
                Watch watch = watch_for(seconds);
                nb::gil_scoped_release released;
                return grading::has_room_only_in(gap, kind, places, watch);
            },
            "kind"_a, "places"_a, "seconds"_a.none());
}

void bind_grading(nb::module_& m) {
    bind_spots(m);
    bind_gaps(m);
}

}  // namespace tansmith::grading
