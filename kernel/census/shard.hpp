// One shard of a census. It depends on no other, and gives the same tally whenever it is run.
//
// Arrangements are shared out by their first pieces. Figures must be told apart, so they are shared out by
// a digest of the silhouette: each shard grows every arrangement, and keeps a hash of those that are its own.
#pragma once

#include <map>
#include <tuple>

#include "census/stock.hpp"
#include "core/watch.hpp"

namespace tansmith::census {

struct Order {
    size_t shard, shards;
    bool figures;  // count silhouettes, not arrangements
    bool snug;     // only grid figures with a simple outline
    bool solve;    // take each grid figure's answers from the exact search
    size_t keep;   // members, drawn at random
    std::uint64_t seed;
    std::optional<int> root;  // a piece; every choice must give the same counts
};

struct Tally {
    std::uint64_t count = 0, arrangements = 0;
    double rivals = 0;  // pairs of figures that only their hashes tell apart

    // Each member has a random ticket and the lowest are kept, so samples of shards merge into one of all.
    std::vector<std::pair<std::uint64_t, Member>> kept;

    // For grid figures.
    std::map<int, std::uint64_t> by_sides, by_answers;
    std::tuple<int, std::uint64_t, Member> richest;  // the most distinct answers, then the highest hash
    std::uint64_t disagreements = 0;                 // between the search and the arrangements that were grown
};

Tally run_shard(const Stock& stock, const Order& order, Watch& watch);

}  // namespace tansmith::census
