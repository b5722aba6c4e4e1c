#include "bindings/casters.hpp"
#include "census/growth.hpp"
#include "census/shard.hpp"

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
