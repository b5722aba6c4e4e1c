#include <nanobind/stl/string.h>

#include <atomic>
#include <cstdio>
#include <cstring>
#include <future>
#include <unordered_map>

#include "bindings/casters.hpp"
#include "making/evolution.hpp"
#include "making/sketcher.hpp"

// A figure crosses as its id and the corners of each piece.
template <>
struct nb::detail::type_caster<tansmith::making::Made> {
    NB_TYPE_CASTER(tansmith::making::Made, const_name("tuple[int, list[Ring]]"))

    static handle from_cpp(const tansmith::making::Made& made, rv_policy, cleanup_list*) noexcept {
        return nb::make_tuple(made.id, made.rings).release();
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
    const Figure figure(rings);
    Region outline = figure.region();
    Measures measures = measure(outline, EVERY_MEASURE);
    Rings scaled;
    for (const Ring& piece : pieces) scaled.push_back(simplified(figure.frame.to_units(piece)));
    measure_seams(scaled, measures);
    return measures;
}

// A number as Python spells it. That is slow, but figures use the same few numbers over and over.
const std::string& spelt(double number) {
    static std::unordered_map<std::uint64_t, std::string> known;  // guarded by the GIL
    if (known.size() > 1 << 16) known.clear();
    std::uint64_t bits;
    std::memcpy(&bits, &number, sizeof bits);
    std::string& text = known[bits];
    if (text.empty()) text = nb::repr(nb::float_(number)).c_str();
    return text;
}

// The line that `json.dumps` would give, with no object made for a corner. The names are JSON already.
std::string json_line(std::uint64_t id, const std::vector<std::string>& names, const Rings& rings) {
    char opening[64];
    std::snprintf(opening, sizeof opening, R"({"id": "%016llx", "pieces": [)", static_cast<unsigned long long>(id));
    std::string line = opening;
    for (size_t piece = 0; piece < rings.size(); ++piece) {
        line.append(piece ? ", " : "").append(R"({"piece": )").append(names.at(piece)).append(R"(, "corners": [)");
        for (const Vec& corner : rings[piece]) {
            line.append(&corner == rings[piece].data() ? "[" : ", [").append(spelt(corner.x)).append(", ");
            line.append(spelt(corner.y)).append("]");
        }
        line.append("]}");
    }
    return line.append("]}");
}

// The id and the line of each figure that the draws from `first` on find.
auto drawn_lines(const Kit& kit, const std::vector<std::string>& names, const Limits& limits, bool symmetric,
                 std::uint64_t seed, std::uint64_t first, int count, int threads) {
    const Filter filter = filter_of(limits, symmetric);
    std::vector<std::optional<Made>> found(count);
    std::atomic<int> next = 0;
    const auto work = [&] {
        Watch watch = watch_for({});
        try {
            for (int i = next++; i < count; i = next++) found[i] = draw(kit, filter, seed, first + i, watch);
        } catch (...) {
            next = count;  // only the calling thread hears Ctrl-C
            throw;
        }
    };
    {
        nb::gil_scoped_release released;
        std::vector<std::future<void>> others;
        for (int i = 1; i < threads; ++i) others.push_back(std::async(std::launch::async, work));
        work();
        for (auto& other : others) other.get();
    }
    std::vector<std::pair<std::uint64_t, std::string>> lines;
    for (const auto& made : found)
        if (made) lines.emplace_back(made->id, json_line(made->id, names, made->rings));
    return lines;
}

void bind_making(nb::module_& m) {
    m.def("measures", &measures_of, "rings"_a, "pieces"_a, nb::call_guard<nb::gil_scoped_release>());
    m.def("json_line", &json_line, "id"_a, "names"_a, "rings"_a);
    nb::class_<Kit>(m, "Kit")
        .def(
            "__init__",
            [](Kit* kit, const Rings& pieces, bool flips, bool points, bool slides, bool grid) {
                new (kit) Kit(pieces, {flips, points, slides, grid});
            },
            "pieces"_a, "flips"_a, "points"_a, "slides"_a, "grid"_a)
        .def_ro("pitch", &Kit::pitch)
        .def_prop_ro("can_sketch", &Stances::suit)
        .def("obeyed_by", [](const Kit& kit, const Rings& rings) { return Layout(kit, rings).whole(); })
        .def("draw", &drawn_lines, "names"_a, "limits"_a, "symmetric"_a, "seed"_a, "first"_a, "count"_a, "threads"_a);
    nb::class_<Evolution>(m, "Evolution")
        .def(
            "__init__",
            [](Evolution* evolution, const Kit& kit, const Measures& weights, const Rings& picture, Judge judge,
               bool aimed, const Limits& limits, bool symmetric, const std::vector<Rings>& parents,
               const std::vector<Rings>& copies, std::uint64_t seed, int population) {
                Goal goal{weights, picture, std::move(judge), aimed, filter_of(limits, symmetric), parents, copies};
                new (evolution) Evolution(kit, std::move(goal), seed, population);
            },
            "kit"_a, "weights"_a, "picture"_a, "judge"_a.none(), "aimed"_a, "limits"_a, "symmetric"_a, "parents"_a,
            "copies"_a, "seed"_a, "population"_a, nb::keep_alive<1, 2>())
        .def("breed",
             [](Evolution& evolution, int children) {
                 Watch watch = watch_for({});
                 nb::gil_scoped_release released;
                 evolution.breed(children, watch);
             })
        .def("best", &Evolution::best)
        .def("variants", &Evolution::variants);
    nb::class_<Sketcher>(m, "Sketcher")
        .def(nb::init<const Kit&, const Rings&, double, std::uint64_t>(), "kit"_a, "picture"_a, "most_shared"_a,
             "seed"_a, nb::keep_alive<1, 2>())
        .def("sketch", &Sketcher::sketch, nb::call_guard<nb::gil_scoped_release>())
        .def("vary", &Sketcher::vary, nb::call_guard<nb::gil_scoped_release>());
}

}  // namespace tansmith::making
