#include "census/growth.hpp"

#include <climits>

namespace tansmith::census {
namespace {

constexpr size_t DEALT_AT = 3;
constexpr int PATHS = 4000;

std::uint64_t code(const Placement& placement) { return std::uint64_t(placement.shape) << 32 | placement.shift.key(); }

int index_in(const Placements& list, const Placement& placement) {
    for (size_t i = 0; i < list.size(); ++i)
        if (code(list[i]) == code(placement)) return int(i);
    return INT_MAX;
}

// The fewer ways there are to root an arrangement, the fewer need comparing.
int best_root(const Stock& stock) {
    const auto ways = [&](int kind) { return std::pair(stock.counts[kind], -stock.turns(kind)); };
    int best = 0;
    for (int kind = 1; kind < stock.kinds(); ++kind)
        if (ways(kind) < ways(best)) best = kind;
    return best;
}

}  // namespace

Growth::Growth(const Stock& stock, std::optional<int> root_piece, Watch& watch)
    : stock_(stock), watch_(watch), root_kind_(root_piece ? stock.kind_of(*root_piece) : best_root(stock)),
      left_(stock.counts), offers_(stock.size() + 1, std::vector<Offers>(stock.kinds())), doubt_(stock.size() + 1),
      sieve_(stock) {
    const Placement root{{}, stock.first_shape(root_kind_)};
    for (int motion = stock.step; motion < MOTIONS; motion += stock.step)
        if (stock.image(root, motion).shape == root.shape) root_motions_.push_back(motion);
    placed_.push_back(root);
    sieve_.add(root);
    doubt_[1] = --left_[root_kind_] > 0;

    for (int kind = 0; kind < stock.kinds(); ++kind) {
        if (!left_[kind]) continue;
        Offers& offers = offers_[1][kind];
        for (const Placement& neighbour : stock.neighbours(root.shape, kind)) {
            Placements alike = images_round_root(neighbour);
            alike.insert(alike.begin(), neighbour);
            for (const Placement& image : alike)
                if (index_in(offers.room, image) == INT_MAX) offers.room.push_back(image);
        }
        offers.size = offers.room.size();
        ranked_.insert(ranked_.end(), offers.room.begin(), offers.room.end());
    }
}

void Growth::run(size_t shard, size_t shards, const Visit& visit) {
    shard_ = shard, shards_ = shards, dealt_ = 0, visit_ = &visit;
    if (size_t(stock_.size()) <= DEALT_AT && shard > 0) return;
    if (stock_.size() == 1) return visit({}, placed_.data(), 1);
    grow();
}

double Growth::estimate() {
    double total = 0;
    std::uint64_t draws = 0;
    for (int path = 0; path < PATHS; ++path) {
        double ways = 1;
        while (ways > 0 && int(placed_.size()) < stock_.size()) {
            const std::vector<Offers>& offers = offers_[placed_.size()];
            size_t count = 0;
            for (const Offers& some : offers) count += some.size;
            ways *= double(count);
            if (!count) break;
            size_t index = scrambled(++draws) % count;
            int kind = 0;
            while (index >= offers[kind].size) index -= offers[kind++].size;
            if (!take(kind, index)) ways = 0;
        }
        total += ways;
        while (placed_.size() > 1) take_back();
    }
    return total / PATHS;
}

void Growth::grow() {
    const size_t depth = placed_.size();
    if (int(depth) + 1 == stock_.size()) return finish();
    watch_.expired();
    for (int kind = 0; kind < stock_.kinds(); ++kind)
        for (size_t index = 0; index < offers_[depth][kind].size; ++index) {
            if (depth + 1 == DEALT_AT && dealt_++ % shards_ != shard_) continue;
            if (!take(kind, index)) continue;
            grow();
            take_back();
        }
}

void Growth::finish() {
    const size_t depth = placed_.size();
    const int kind = int(std::find(left_.begin(), left_.end(), 1) - left_.begin());
    Offers& offers = offers_[depth][kind];
    Placement* const lasts = offers.room.data();
    const bool doubt = doubt_[depth] || depth == 1;
    if (doubt || stock_.shapes[placed_[1].shape].kind == kind) {
        const auto repeat = [&](const Placement& last) { return (doubt || twin(last)) && !is_least(last); };
        offers.size = std::remove_if(lasts, lasts + offers.size, repeat) - lasts;
    }
    (*visit_)(placed_, lasts, offers.size);
}

// Places an offer and lists the offers that follow it. False if it cannot be the least rooting.
bool Growth::take(int kind, size_t index) {
    const size_t depth = placed_.size();
    const Placement taken = offers_[depth][kind].room[index];
    if (depth == 1) {
        twins_ = images_round_root(taken);
        for (const Placement& other : twins_)
            if (index_in(ranked_, other) < index_in(ranked_, taken)) return false;
    }
    doubt_[depth + 1] = doubt_[depth] || twin(taken);
    sieve_.keep(depth);
    placed_.push_back(taken);
    --left_[kind];

    for (int other = 0; other < stock_.kinds(); ++other) {
        const Offers& before = offers_[depth][other];
        Offers& after = offers_[depth + 1][other];
        after.size = 0;
        if (!left_[other]) continue;
        const size_t most = before.size + stock_.neighbours(taken.shape, other).size();
        if (after.room.size() < most) after.room.resize(most);
        Placement* next = after.room.data();
        for (size_t i = other < kind ? before.size : other == kind ? index + 1 : 0; i < before.size; ++i) {
            *next = before.room[i];
            next += !stock_.overlap(taken, before.room[i]);  // without a branch: none could be foreseen
        }
        after.size = sieve_.pass(taken, other, next) - after.room.data();
    }
    if (int(depth) + 2 < stock_.size()) sieve_.add(taken);
    return true;
}

void Growth::take_back() {
    ++left_[stock_.shapes[placed_.back().shape].kind];
    placed_.pop_back();
}

Placements Growth::images_round_root(const Placement& placement) const {
    Placements images;
    for (const int motion : root_motions_) {
        Placement& image = images.emplace_back(stock_.image(placement, motion));
        image.shift = image.shift - stock_.image(placed_[0], motion).shift;
    }
    return images;
}

bool Growth::twin(const Placement& placement) const { return index_in(twins_, placement) != INT_MAX; }

bool Growth::is_least(const Placement& last) {
    const auto describe = [&](const Placement& root, int motion, std::vector<std::uint64_t>& codes) {
        const Lanes origin = stock_.image(root, motion).shift;
        codes.clear();
        int first = INT_MAX;
        for (const Placement& placement : placed_) {
            Placement image = stock_.image(placement, motion);
            image.shift = image.shift - origin;
            codes.push_back(code(image));
            // Round the one root, a rooting is a rival only if it has this first neighbour too.
            if (doubt_[1] || placed_.size() == 2) first = std::min(first, index_in(ranked_, image));
        }
        std::sort(codes.begin(), codes.end());
        return first;
    };
    placed_.push_back(last);
    const int first = describe(placed_[0], 0, own_codes_);
    bool least = true;
    for (const Placement& root : placed_)
        for (int motion = &root == &placed_[0] ? stock_.step : 0; least && motion < MOTIONS; motion += stock_.step) {
            if (stock_.shapes[root.shape].images[motion].shape != placed_[0].shape) continue;
            const int other_first = describe(root, motion, other_codes_);
            if (other_first != first) least = other_first > first;
            else if (std::binary_search(other_codes_.begin(), other_codes_.end(), code(placed_[1])))
                least = own_codes_ <= other_codes_;
        }
    placed_.pop_back();
    return least;
}

}  // namespace tansmith::census
