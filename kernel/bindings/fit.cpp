#include "bindings/casters.hpp"
#include "fit/fitter.hpp"

namespace tansmith::fit {

void bind_fit(nb::module_& m) {
    nb::class_<Fitted>(m, "Fitted")
        .def_ro("finished", &Fitted::finished)
        .def_ro("fit", &Fitted::fit)
        .def("pieces",
             [](const Fitted& fitted) {
                 Rings rings;
                 rings.reserve(fitted.pieces.size());
                 for (const Placed& placed : fitted.pieces) rings.push_back(placed.corners);
                 return rings;
             })
        .def("perspective", [](const Fitted& fitted) {
            return fitted.perspective ? std::optional(fitted.perspective->rows) : std::nullopt;
        });
    m.def(
        "best_fit",
        [](const PieceSet& set, Rings rings, const Numbered& fixed, double pixel, double least_fit, bool counting,
           bool quick, const Numbered& seen, std::optional<double> seconds, double steps) {
            Watch watch = watch_for(seconds);
            watch.allow(steps);
            const nb::gil_scoped_release released;
            return best_fit(
                set, {std::move(rings), placed_of(fixed), pixel, least_fit, counting, quick, placed_of(seen)}, watch);
        },
        "pieces"_a, "rings"_a, "fixed"_a, "pixel"_a, "least_fit"_a, "counting"_a, "quick"_a, "seen"_a,
        "seconds"_a.none(), "steps"_a = double(INFINITY));
}

}  // namespace tansmith::fit
