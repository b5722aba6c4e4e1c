// Every connected arrangement of a whole set, once, with none of them stored (Redelmeier's method).
//
// One piece is the root and never moves. The offers are the placements that join what is placed. Each
// offer is taken in turn, and is then barred from all that follows it, so no arrangement is grown twice. A
// new piece adds only those neighbours that join no earlier piece, since the others were offered before.
//
// An arrangement can still be rooted in several ways, by the root's own symmetry or on an equal piece. Only
// the least rooting counts. It is the one whose first neighbour of the root comes earliest, which nearly
// always settles the matter before the second piece is placed; the rest are compared whole.
#pragma once

#include <functional>

#include "census/sieve.hpp"
#include "core/watch.hpp"

namespace tansmith::census {

class Growth {
public:
    // All the pieces but one, and each of the ways to place the last.
    using Visit = std::function<void(const Placements& placed, const Placement* lasts, size_t count)>;

    Growth(const Stock& stock, std::optional<int> root_piece, Watch& watch);

    // The first three pieces are dealt round the shards like cards. Call it once.
    void run(size_t shard, size_t shards, const Visit& visit);

    // About how many arrangements there are, from random paths (Knuth's method). It is the same every time.
    double estimate();

private:
    struct Offers {  // of one kind
        Placements room;
        size_t size = 0;
    };

    void grow();
    void finish();
    bool take(int kind, size_t index);
    void take_back();
    Placements images_round_root(const Placement& placement) const;
    bool twin(const Placement& placement) const;
    bool is_least(const Placement& last);

    const Stock& stock_;
    Watch& watch_;
    int root_kind_;
    std::vector<int> root_motions_;            // that keep the root in place, without the identity
    Placements ranked_;                        // the root's neighbours, those that are alike together
    std::vector<int> left_;                    // by kind
    std::vector<std::vector<Offers>> offers_;  // by how many are placed, then by kind

    Placements placed_;
    Placements twins_;         // the first neighbour's images under the root's motions
    std::vector<char> doubt_;  // by how many are placed: another rooting may be less
    Sieve sieve_;
    std::vector<std::uint64_t> own_codes_, other_codes_;

    size_t shard_ = 0, shards_ = 1, dealt_ = 0;
    const Visit* visit_ = nullptr;
};

}  // namespace tansmith::census
