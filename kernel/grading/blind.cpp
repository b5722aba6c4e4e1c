#include "grading/blind.hpp"

#include <algorithm>
#include <bitset>
#include <cstdint>
#include <random>

namespace tansmith::grading {
namespace {

using Word = std::uint64_t;
constexpr size_t MOST_WORDS = 8'000'000;
constexpr int PATIENCE = 1000;         // pieces taken back in one try
constexpr int ENOUGH_TAKEN = 100'000;  // in all tries, so that a hard figure costs little more

size_t ones(Word word) { return std::bitset<64>(word).count(); }

class Builder {
public:
    Builder(const Spots& spots, Watch& watch)
        : spots_(spots), watch_(watch), of_kind_(spots.set.kinds.size()),
          row_at_(spots.all.size() * of_kind_.size(), -1) {
        for (size_t s = 0; s < spots.all.size(); ++s) of_kind_[spots.all[s].pose->kind].push_back(int(s));
    }

    // The standard fixes this engine's numbers, but not what its distributions and shuffle make of them.
    size_t below(size_t limit) { return (Word(random_()) * limit) >> 32; }

    bool builds(const std::vector<int>& kinds) {
        placed_.clear();
        free_.resize(kinds.size());
        for (const int kind : kinds) {
            const size_t choices = look(kind);
            if (!choices) return false;
            lay(kind, choices);
        }
        return true;
    }

    // How many pieces it takes back before it finishes or gives up, if it backs out of dead ends.
    int takes_back(const std::vector<int>& kinds) {
        placed_.clear();
        free_.resize(kinds.size());
        untried_.assign(1, look(kinds[0]));
        int taken = 0;
        while (taken < PATIENCE && !untried_.empty()) {
            if (untried_.back()) {
                lay(kinds[placed_.size()], untried_.back()--);
                if (placed_.size() == kinds.size()) break;
                untried_.push_back(look(kinds[placed_.size()]));
            } else {
                untried_.pop_back();
                if (!placed_.empty()) placed_.pop_back();
                ++taken;
            }
        }
        return taken;
    }

private:
    // Marks the spots that are free for the next piece, and counts them.
    size_t look(int kind) {
        std::vector<Word>& free = free_[placed_.size()];
        const size_t count = of_kind_[kind].size(), words = (count + 63) / 64;
        free.assign(words, ~Word(0));
        if (count % 64) free.back() >>= 64 - count % 64;
        for (const int spot : placed_) {
            const Word* row = clear_of(spot, kind);
            for (size_t w = 0; w < words; ++w) free[w] &= row[w];
        }
        size_t choices = 0;
        for (const Word word : free) choices += ones(word);
        return choices;
    }

    // Lays the next piece in one of its marked spots, and clears that mark.
    void lay(int kind, size_t choices) {
        std::vector<Word>& free = free_[placed_.size()];
        size_t skip = below(choices), w = 0;
        while (skip >= ones(free[w])) skip -= ones(free[w++]);
        Word word = free[w];
        while (skip--) word &= word - 1;
        const size_t bit = ones(~word & (word - 1));
        free[w] &= ~(Word(1) << bit);
        placed_.push_back(of_kind_[kind][64 * w + bit]);
    }

    // A bit for each spot of `kind` that `spot` leaves free. Rows are made as needed, since a large set
    // has tens of thousands of spots.
    const Word* clear_of(int spot, int kind) {
        int& at = row_at_[spot * of_kind_.size() + kind];
        if (at < 0) {
            if (rows_.size() > MOST_WORDS) {
                rows_.clear();
                std::fill(row_at_.begin(), row_at_.end(), -1);
            }
            const std::vector<int>& others = of_kind_[kind];
            at = int(rows_.size());
            rows_.resize(at + (others.size() + 63) / 64);
            for (size_t i = 0; i < others.size(); ++i)
                rows_[at + i / 64] |= Word(overlap(spots_.all[spot], spots_.all[others[i]], SLACK) == 0) << i % 64;
            watch_.expired();
        }
        return rows_.data() + at;
    }

    const Spots& spots_;
    Watch& watch_;
    std::vector<std::vector<int>> of_kind_;
    std::vector<int> row_at_, placed_;
    std::vector<Word> rows_;
    std::vector<std::vector<Word>> free_;  // for each piece in its turn
    std::vector<size_t> untried_;          // likewise
    std::mt19937 random_{1972};
};

}  // namespace

std::optional<Trials> trials(const Spots& spots, int tries, Watch& watch) {
    std::vector<int> large_first = spots.set.kind_of;
    const auto size = [&](int kind) { return std::lround(spots.set.kinds[kind].area * 1e3 + 0.1371); };
    std::stable_sort(large_first.begin(), large_first.end(), [&](int a, int b) { return size(a) > size(b); });
    const std::vector<int> small_first(large_first.rbegin(), large_first.rend());
    std::vector<int> shuffled = large_first;

    Builder builder(spots, watch);
    std::array<int, 3> wins{};
    for (int attempt = 0; attempt < tries; ++attempt) {
        if (watch.expired()) return std::nullopt;
        for (size_t i = shuffled.size(); i > 1; --i) std::swap(shuffled[i - 1], shuffled[builder.below(i)]);
        wins[0] += builder.builds(large_first);
        wins[1] += builder.builds(shuffled);
        wins[2] += builder.builds(small_first);
    }
    int taken = 0, games = 0;
    for (; games < tries && taken < ENOUGH_TAKEN; ++games) {
        if (watch.expired()) return std::nullopt;
        taken += builder.takes_back(large_first);
    }
    return Trials{wins, double(taken) / games};
}

}  // namespace tansmith::grading
