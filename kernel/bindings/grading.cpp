#include "bindings/casters.hpp"
#include "grading/blind.hpp"
#include "grading/gap.hpp"
#include "grading/room.hpp"

namespace tansmith::grading {

void bind_spots(nb::module_& m) {
    using grading::Spots;
    nb::class_<Spots>(m, "SpotTable")
        .def(
            "__init__",
            [](Spots* self, const Rings& pieces, bool flips, const Rings& rings, const std::vector<Rings>& answers,
               std::optional<double> seconds) {
                Watch watch = watch_for(seconds);
                nb::gil_scoped_release released;
                new (self) Spots(pieces, flips, rings, answers, watch);
            },
            "pieces"_a, "flips"_a, "rings"_a, "answers"_a, "seconds"_a.none())
        .def_ro("finished", &Spots::finished)
        .def_ro("used", &Spots::used)
        .def_ro("answers", &Spots::answers)
        .def("__len__", [](const Spots& spots) { return spots.all.size(); })
        .def("placements",
             [](const Spots& spots) {
                 std::vector<std::pair<int, Ring>> placements;
                 for (const auto& spot : spots.all) {
                     placements.emplace_back(spots.poses.kinds[spot.kind].pieces[0], spot.corners);
                     for (Vec& corner : placements.back().second) corner = spots.frame.from_units(corner);
                 }
                 return placements;
             })
        .def("overlapping",
             [](const Spots& spots, size_t spot) {
                 std::vector<size_t> others;
                 for (size_t s = 0; s < spots.all.size(); ++s)
                     if (spots.all.at(spot).overlaps(spots.all[s])) others.push_back(s);
                 return others;
             })
        .def(
            "blind_wins",
            [](const Spots& spots, int tries, std::optional<double> seconds) {
                Watch watch = watch_for(seconds);
                nb::gil_scoped_release released;
                return grading::blind_wins(spots, tries, watch);
            },
            "tries"_a, "seconds"_a.none());
}

void bind_gaps(nb::module_& m) {
    using grading::Gap;
    m.def("shares_along", &grading::shares_along);
    m.def("coincide", [](const Ring& one, const Ring& other) { return grading::coincide(one, other); });
    nb::class_<Gap>(m, "GapRegion")
        .def(nb::init<const Rings&, bool, const Rings&>(), "pieces"_a, "flips"_a, "rings"_a)
        .def_prop_ro("kinds", [](const Gap& gap) { return gap.kit->poses.kind_of; })
        .def("extension_lines", &Gap::extension_lines)
        .def("without", &Gap::without)
        .def("rings", [](const Gap& gap) { return gap.region.rings(); })
        .def("fits",
             [](const Gap& gap, const std::vector<int>& kinds) {
                 std::vector<std::tuple<Vec, Vec, double, std::vector<std::pair<int, Ring>>>> openings;
                 for (auto& opening : gap.fits(kinds))
                     openings.emplace_back(opening.at, opening.to, opening.angle, opening.fits);
                 return openings;
             })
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
