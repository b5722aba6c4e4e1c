// The kernel as Python sees it: the only file that knows Python. Its types are in src/tansmith/_kernel.pyi.
#include <nanobind/nanobind.h>
#include <nanobind/ndarray.h>
#include <nanobind/stl/array.h>
#include <nanobind/stl/function.h>
#include <nanobind/stl/map.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/tuple.h>
#include <nanobind/stl/vector.h>
#include <algorithm>

#include "census/growth.hpp"
#include "census/shard.hpp"
#include "fit/fitter.hpp"
#include "geometry.hpp"
#include "grading/blind.hpp"
#include "grading/gap.hpp"
#include "grading/room.hpp"
#include "identity.hpp"
#include "making/evolution.hpp"
#include "search.hpp"
#include "trace/pixels.hpp"
#include "trace/straighten.hpp"
#include "watch.hpp"

namespace nb = nanobind;
using namespace nb::literals;

// A point crosses as a pair of floats.
template <>
struct nb::detail::type_caster<tansmith::Vec> {
    NB_TYPE_CASTER(tansmith::Vec, const_name("tuple[float, float]"))

    bool from_python(handle source, uint8_t flags, cleanup_list* cleanup) noexcept {
        make_caster<std::pair<double, double>> pair;
        if (!pair.from_python(source, flags, cleanup)) return false;
        std::tie(value.x, value.y) = pair.operator std::pair<double, double>();
        return true;
    }
    static handle from_cpp(tansmith::Vec point, rv_policy, cleanup_list*) noexcept {
        return Py_BuildValue("(dd)", point.x, point.y);
    }
};

// For a loop that runs without the GIL: Ctrl-C is thrown from it as KeyboardInterrupt.
static tansmith::Watch watch_for(std::optional<double> seconds) {
    return tansmith::Watch(seconds.value_or(INFINITY), [] {
        nb::gil_scoped_acquire held;
        if (PyErr_CheckSignals() != 0) throw nb::python_error();
    });
}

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

namespace tansmith {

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

namespace tansmith::trace {

template <class T, class Shape = nb::ndim<2>>
using Given = nb::ndarray<const T, Shape, nb::c_contig, nb::device::cpu>;
using Colours = Given<uint8_t, nb::shape<-1, -1, 3>>;

// An array as high and wide as the picture.
template <class T, class Picture>
nb::ndarray<nb::numpy, T> fresh(const Picture& picture, size_t channels = 1) {
    const size_t shape[] = {picture.shape(0), picture.shape(1), channels};
    T* values = new T[shape[0] * shape[1] * channels];
    nb::capsule owner(values, [](void* held) noexcept { delete[] static_cast<T*>(held); });
    return nb::ndarray<nb::numpy, T>(values, channels > 1 ? 3 : 2, shape, owner);
}

template <class A, class B>
void check_alike(const A& a, const B& b) {
    if (a.shape(0) != b.shape(0) || a.shape(1) != b.shape(1)) throw nb::value_error("the sizes differ");
}

void bind_trace(nb::module_& m) {
    m.def("label_pixels", [](Given<bool> mask) {
        auto labels = fresh<int32_t>(mask);
        const int count = trace::label(mask.data(), int(mask.shape(1)), int(mask.shape(0)), labels.data());
        return std::pair(labels, count);
    });
    m.def("spread_colours", [](Colours colours, Given<bool> known) {
        check_alike(colours, known);
        auto spread = fresh<uint8_t>(colours, 3);
        std::copy_n(colours.data(), colours.size(), spread.data());
        trace::spread(spread.data(), known.data(), int(known.shape(1)), int(known.shape(0)));
        return spread;
    });
    m.def("pixel_contrast", [](Colours colours, Colours grounds) {
        check_alike(colours, grounds);
        auto shade = fresh<float>(colours), tint = fresh<float>(colours);
        {
            nb::gil_scoped_release released;
            trace::contrast(colours.data(), grounds.data(), shade.size(), shade.data(), tint.data());
        }
        return std::pair(shade, tint);
    });
    m.def("pixel_coverage", [](Given<float> shade, Given<float> tint, float darker, float lighter,
                               float tinted) {
        check_alike(shade, tint);
        auto cover = fresh<float>(shade);
        {
            nb::gil_scoped_release released;
            trace::coverage(shade.data(), tint.data(), int(shade.shape(1)), int(shade.shape(0)), {darker, lighter, tinted}, cover.data());
        }
        return cover;
    });
    m.def("straightened_ring", [](Given<double, nb::shape<-1, 2>> points, double wobble, double blur) {
        Ring contour(points.shape(0));
        for (size_t i = 0; i < contour.size(); ++i) contour[i] = {points(i, 0), points(i, 1)};
        nb::gil_scoped_release released;
        return trace::straightened(contour, wobble, blur);
    });
}

}  // namespace tansmith::trace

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

namespace tansmith::census {

nb::bytes packed(const Member& member) { return nb::bytes(member.data(), member.size() * sizeof(Saved)); }

Member unpacked(const nb::bytes& bytes) {
    Member member(bytes.size() / sizeof(Saved));
    std::copy_n(bytes.c_str(), member.size() * sizeof(Saved), reinterpret_cast<char*>(member.data()));
    return member;
}

void bind_census(nb::module_& m) {
    nb::class_<Tally>(m, "ShardTally")
        .def_ro("count", &Tally::count)
        .def_ro("arrangements", &Tally::arrangements)
        .def_ro("rivals", &Tally::rivals)
        .def_ro("by_sides", &Tally::by_sides)
        .def_ro("by_answers", &Tally::by_answers)
        .def_ro("disagreements", &Tally::disagreements)
        .def("kept",
             [](const Tally& tally) {
                 nb::list kept;
                 for (const auto& [ticket, member] : tally.kept) kept.append(nb::make_tuple(ticket, packed(member)));
                 return kept;
             })
        .def("richest", [](const Tally& tally) {
            const auto& [answers, hash, member] = tally.richest;
            return nb::make_tuple(answers, hash, packed(member));
        });
    nb::class_<Stock>(m, "CensusStock")
        .def(nb::init<const std::vector<Ring>&, const std::vector<std::vector<Ring>>&, bool>(), "pieces"_a, "parts"_a,
             "on_grid"_a)
        .def("corners", [](const Stock& stock, const nb::bytes& member) { return stock.corners(unpacked(member)); })
        .def("estimate",
             [](const Stock& stock) {
                 Watch watch;
                 return Growth(stock, {}, watch).estimate();
             })
        .def(
            "run",
            [](const Stock& stock, size_t shard, size_t shards, bool figures, bool snug, bool solve, size_t keep,
               std::uint64_t seed, std::optional<int> root) {
                Watch watch = watch_for({});
                nb::gil_scoped_release released;
                return run_shard(stock, {shard, shards, figures, snug, solve, keep, seed, root}, watch);
            },
            "shard"_a, "shards"_a, "figures"_a, "snug"_a, "solve"_a, "keep"_a, "seed"_a, "root"_a.none());
}

}  // namespace tansmith::census

NB_MODULE(_kernel, m) {
    tansmith::bind_figures(m);
    tansmith::bind_search(m);
    tansmith::grading::bind_grading(m);
    tansmith::fit::bind_fit(m);
    tansmith::trace::bind_trace(m);
    tansmith::making::bind_making(m);
    tansmith::census::bind_census(m);
}
