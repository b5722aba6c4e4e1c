#include "bindings/casters.hpp"
#include "fit/fitter.hpp"

namespace tansmith::fit {

void bind_fit(nb::module_& m) {
    using fit::Fitted;
    using fit::Fitter;
    using Numbered = std::vector<std::pair<int, Ring>>;

    nb::class_<Fitted>(m, "Fitted")
        .def_ro("finished", &Fitted::finished)
        .def_ro("fit", &Fitted::fit)
        .def("pieces",
             [](const Fitted& fitted) {
                 std::vector<Ring> rings;
                 for (const Placed& placed : fitted.pieces) rings.push_back(placed.corners);
                 return rings;
             })
        .def("perspective", [](const Fitted& fitted) {
            return fitted.perspective ? std::optional(fitted.perspective->rows) : std::nullopt;
        });
    nb::class_<Fitter>(m, "Fitter")
        .def(nb::init<const std::vector<Ring>&, bool>(), "pieces"_a, "flips"_a)
        .def(
            "fit",
            [](const Fitter& fitter, std::vector<Ring> rings, const Numbered& fixed, double pixel, double least_fit,
               bool counting, std::optional<double> seconds) {
                fit::Request request{std::move(rings), {}, pixel, least_fit, counting};
                for (const auto& [piece, corners] : fixed) request.fixed.push_back({piece, corners});
                Watch watch = watch_for(seconds);
                nb::gil_scoped_release released;
                return fitter.fit(request, watch);
            },
            "rings"_a, "fixed"_a, "pixel"_a, "least_fit"_a, "counting"_a, "seconds"_a.none());
}

}  // namespace tansmith::fit
