#include "census/shard.hpp"

#include <deque>
#include <optional>
#include <unordered_set>

#include "census/growth.hpp"
#include "census/silhouette.hpp"
#include "search/search.hpp"

namespace tansmith::census {
namespace {

constexpr size_t BINS = 4096;  // so that each is sorted out within the processor's cache

// Keeps the members with the lowest tickets.
class Draw {
public:
    Draw(const Order& order, Tally& tally)
        : size_(order.keep), salt_(scrambled(order.seed + 0x9e3779b97f4a7c15)), kept_(tally.kept) {}

    std::uint64_t ticket(std::uint64_t serial) const { return scrambled(scrambled(serial) ^ salt_); }
    bool wants(std::uint64_t ticket) const { return kept_.size() < size_ || (size_ && ticket < kept_.front().first); }

    void add(std::uint64_t ticket, Member member) {
        const auto lower = [](const auto& a, const auto& b) { return a.first < b.first; };
        kept_.emplace_back(ticket, std::move(member));
        std::push_heap(kept_.begin(), kept_.end(), lower);
        if (kept_.size() <= size_) return;
        std::pop_heap(kept_.begin(), kept_.end(), lower);
        kept_.pop_back();
    }

private:
    const size_t size_;
    const std::uint64_t salt_;
    std::vector<std::pair<std::uint64_t, Member>>& kept_;
};

Member member_of(const Placements& placed, const Placement& last) {
    Member member(placed.size() + 1, saved(last));
    std::transform(placed.begin(), placed.end(), member.begin(), saved);
    return member;
}

Tally count_arrangements(const Stock& stock, const Order& order, Watch& watch) {
    Tally tally;
    Draw draw(order, tally);
    Growth(stock, order.root, watch).run(order.shard, order.shards, [&](auto& placed, auto* lasts, size_t count) {
        for (size_t i = 0; order.keep && i < count; ++i) {
            const std::uint64_t ticket = draw.ticket((tally.count + i) * order.shards + order.shard);
            if (draw.wants(ticket)) draw.add(ticket, member_of(placed, lasts[i]));
        }
        tally.count += count;
    });
    tally.arrangements = tally.count;
    return tally;
}

class FigureCount {
public:
    FigureCount(const Stock& stock, const Order& order, Watch& watch)
        : stock_(stock), order_(order), watch_(watch), draw_(order, tally_), bins_(BINS), board_(stock) {}

    Tally run() {
        Growth growth(stock_, order_.root, watch_);
        growth.run(0, 1, [&](auto& placed, auto* lasts, size_t count) { sift(placed, lasts, count); });
        for (Bin& bin : bins_) settle(bin);
        return std::move(tally_);
    }

private:
    struct Bin {
        std::deque<std::uint64_t> hashes;
        std::deque<Saved> saved;  // on the grid, the arrangement behind each hash
    };
    struct Slot {
        std::uint64_t hash;
        std::uint32_t first, arrangements;
    };

    void sift(const Placements& placed, const Placement* lasts, size_t count) {
        Balance before;
        for (const Placement& placement : placed) before.add(stock_, placement);
        for (size_t i = 0; i < count; ++i) {
            Balance balance = before;
            balance.add(stock_, lasts[i]);
            const std::uint64_t digest = balance.digest();
            if (((digest >> 32) * order_.shards) >> 32 != order_.shard) continue;
            store(bins_[digest % BINS], silhouette_hash(stock_, placed, lasts[i], balance), placed, lasts[i]);
        }
    }

    void store(Bin& bin, std::uint64_t hash, const Placements& placed, const Placement& last) {
        bin.hashes.push_back(hash);
        if (stock_.on_grid) {
            for (const Placement& placement : placed) bin.saved.push_back(saved(placement));
            bin.saved.push_back(saved(last));
        } else if (const std::uint64_t ticket = draw_.ticket(hash); draw_.wants(ticket) && drawn_.insert(hash).second) {
            draw_.add(ticket, member_of(placed, last));
        }
    }

    void settle(Bin& bin) {
        size_t size = 2;
        while (size < 2 * bin.hashes.size()) size *= 2;
        slots_.assign(size, {});
        std::uint32_t index = 0, figures = 0;
        for (const std::uint64_t hash : bin.hashes) {
            size_t at = hash & (size - 1);
            while (slots_[at].arrangements && slots_[at].hash != hash) at = (at + 1) & (size - 1);
            if (!slots_[at].arrangements++) slots_[at] = {hash, index, 1}, ++figures;
            ++index;
        }
        tally_.rivals += figures * (figures - 1.0) / 2;
        if (stock_.on_grid) {
            for (const Slot& slot : slots_)
                if (slot.arrangements) describe(slot, bin);
        } else {
            tally_.count += figures;
            tally_.arrangements += index;
        }
        watch_.expired();
        bin = {};
    }

    void describe(const Slot& slot, const Bin& bin) {
        const auto start = bin.saved.begin() + size_t(slot.first) * stock_.size();
        member_.assign(start, start + stock_.size());
        const Outline outline = board_.outline(member_);
        if (order_.snug && !outline.simple) return;
        // Arrangements were grown once each up to symmetry, so those of a figure are its distinct answers.
        const int answers = order_.solve ? solved() : int(slot.arrangements);
        tally_.disagreements += answers != int(slot.arrangements);
        ++tally_.count;
        tally_.arrangements += slot.arrangements;
        ++tally_.by_sides[outline.sides];
        ++tally_.by_answers[answers];
        auto& [most, hash, member] = tally_.richest;
        if (std::pair(answers, slot.hash) > std::pair(most, hash)) most = answers, hash = slot.hash, member = member_;
        if (const std::uint64_t ticket = draw_.ticket(slot.hash); draw_.wants(ticket)) draw_.add(ticket, member_);
    }

    int solved() {
        Rings rings = stock_.corners(member_);
        for (Ring& ring : rings) ring = wound_positively(ring);
        if (!solver_) solver_.emplace(set_.emplace(rings, true));
        return int(solver_->solve(Figure(rings), {{}, true, 0, true}, watch_).distinct);
    }

    const Stock& stock_;
    const Order& order_;
    Watch& watch_;
    Tally tally_;
    Draw draw_;
    std::vector<Bin> bins_;
    Board board_;
    std::unordered_set<std::uint64_t> drawn_;
    std::vector<Slot> slots_;
    Member member_;
    std::optional<PieceSet> set_;
    std::optional<Solver> solver_;
};

}  // namespace

Tally run_shard(const Stock& stock, const Order& order, Watch& watch) {
    return order.figures ? FigureCount(stock, order, watch).run() : count_arrangements(stock, order, watch);
}

}  // namespace tansmith::census
