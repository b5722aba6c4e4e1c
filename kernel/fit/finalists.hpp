// The best legal layouts that the rough searches lead to, under one view of a figure.
#pragma once

#include <vector>

#include "fit/layout.hpp"
#include "fit/rough_search.hpp"

namespace tansmith::fit {

class Finalists {
public:
    struct Entry {
        double fit;
        Layout layout;
    };

    Finalists(const Target& target, const PieceSet& set, Placements pinned, bool slanted, Watch& watch)
        : target_(target), set_(set), pinned_(std::move(pinned)), slanted_(slanted), watch_(watch) {}

    // The corner search with more and more slack, for as long as that could help. A `quick` one is shorter,
    // and stops at a good fit.
    void search(View view, bool quick);

    // For a figure that is still far off, and may be no tangram at all.
    void search_loosely(View view);

    // Polishes rough pieces, and ranks them if they can be made legal.
    void offer(Placements pieces, View view, double slack);

    double fit() const { return ranked.empty() ? 0 : ranked[0].fit; }
    const Layout& best() const { return ranked[0].layout; }

    // Whether nothing could match the figure better, given its noise.
    bool crisp() const { return crisp_; }

    std::vector<Entry> ranked;  // the best first

private:
    void gather(View view, double slack, const std::function<void(const Board&, const Found&)>& search);
    void search_round(View view, const Round& round);
    void relay(const Layout& layout, size_t around, size_t count);
    void rank(Layout layout);
    double piece_size() const;

    const Target& target_;
    const PieceSet& set_;
    const Placements pinned_;
    const bool slanted_;
    Watch& watch_;
    bool crisp_ = false;
};

}  // namespace tansmith::fit
