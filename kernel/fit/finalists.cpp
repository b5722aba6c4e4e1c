#include "fit/finalists.hpp"

#include <algorithm>
#include <utility>

#include "fit/slant.hpp"

namespace tansmith::fit {
namespace {

constexpr Round ROUNDS[] = {{0.03, 0, 1500}, {0.06, 1, 1500}, {0.11, 1, 1500}, {0.18, 2, 1500}};
constexpr Round LOOSEST{0.3, 3, 1000};
constexpr size_t POLISHED = 5;  // of each search's finds
constexpr size_t FEW_PIECES = 8;
constexpr size_t BEAM_PIECES = 350, RELAY_PIECES = 280;  // shared among the pieces, so a large set gets less
constexpr size_t MOST_IDLE = 14;
constexpr double CLOSE = 0.975, GOOD = 0.965;
constexpr long QUICKER = 3;

}  // namespace

double Finalists::piece_size() const { return std::min(1.0, std::sqrt(7.0 / set_.kind_of.size())); }

void Finalists::search(View view, bool quick) {
    // A large set may need a long search to fill even a sharp figure. Only its first round gets one.
    const bool large = set_.kind_of.size() > FEW_PIECES;
    long effort = large ? 50 : 1;
    for (Round round : ROUNDS) {
        round.slack *= piece_size();
        round.nodes *= slanted_ ? 1 : effort;
        round.nodes /= quick ? QUICKER : 1;
        if (round.slack < std::min(0.75 * target_.pixel, 0.1 * piece_size())) continue;
        search_round(view, round);
        // A wider round finds only what wastes more than this one allowed.
        if (crisp_ || 1 - fit() < round.slack / 4 || (quick && fit() > GOOD)) return;
        effort = large ? 3 : 1;
    }
}

void Finalists::search_loosely(View view) {
    const size_t width = BEAM_PIECES / set_.kind_of.size();
    for (const double wide : {0.05, 0.12, 0.25}) {
        if (crisp_ || fit() > CLOSE) return;
        const double slack = wide * piece_size();
        gather(view, slack,
               [&](const Board& board, const Found& found) { search_by_size(board, slack, width, watch_, found); });
    }
    Round round = LOOSEST;
    round.slack *= piece_size();
    search_round(view, round);

    const size_t pieces = set_.kind_of.size();
    for (size_t turn = 0, idle = 0; turn < RELAY_PIECES / pieces && idle < MOST_IDLE && !ranked.empty(); ++turn) {
        const double before = fit();
        relay(Layout(best()), turn % pieces, 3 + turn % 2 * 2);
        idle = fit() > before + 0.002 ? 0 : idle + 1;
    }

    const std::vector<Entry> leaders(ranked.begin(), ranked.begin() + std::min(POLISHED, ranked.size()));
    for (Entry entry : leaders) {
        entry.layout.measure_by_area();
        if (!watch_.expired() && entry.layout.polish(12, 0.5)) rank(std::move(entry.layout));
    }
}

void Finalists::search_round(View view, const Round& round) {
    gather(view, round.slack,
           [&](const Board& board, const Found& found) { search_corners(board, round, watch_, found); });
}

// Lifts some pieces near one of them, and lays those again among the rest.
void Finalists::relay(const Layout& layout, size_t around, size_t count) {
    const auto further = [centre = layout.pieces[around].centre](const Placement& a, const Placement& b) {
        return norm(a.centre - centre) > norm(b.centre - centre);
    };
    Placements kept = layout.pieces;
    std::stable_sort(kept.begin() + pinned_.size(), kept.end(), further);
    kept.erase(kept.end() - std::min(count, kept.size() - pinned_.size()), kept.end());
    const double slack = 0.12 * piece_size();
    int offered = 0;
    const Board board{set_, layout.view.projection()(target_.rings), std::move(kept)};
    search_by_size(board, slack, 8, watch_, [&](const Placements& pieces, double) {
        if (alike(pieces, layout.pieces, 0.2)) return true;
        offer(pieces, layout.view, slack);
        return ++offered < 2;
    });
}

void Finalists::offer(Placements pieces, View view, double slack) {
    Layout layout(target_, std::move(pieces), view, slanted_);
    layout.polish(slanted_ ? 4 : 2, std::max(0.15, 3 * slack));
    if (layout.polish(3, std::max(0.1, 2 * slack)) && mild(layout.view, target_)) rank(std::move(layout));
}

void Finalists::rank(Layout layout) {
    const double own = layout.fit();
    if (!(own > 0)) return;
    const double noise = std::max(0.003, 0.45 * target_.pixel);
    if (own > fit()) crisp_ = own > 0.9 && layout.distance(0.97) < noise && std::abs(layout.surplus()) < noise / 3;
    const auto worse = [&](const Entry& other) { return other.fit < own; };
    ranked.insert(std::find_if(ranked.begin(), ranked.end(), worse), {own, std::move(layout)});
}

// A find that wastes far less than all before it is polished at once, since it often ends the search.
void Finalists::gather(View view, double slack, const std::function<void(const Board&, const Found&)>& search) {
    std::vector<std::pair<double, Placements>> finds;
    double least = INFINITY;
    search({set_, view.projection()(target_.rings), pinned_}, [&](const Placements& pieces, double waste) {
        if (waste >= 0.6 * least - 1e-6) {
            finds.emplace_back(waste, pieces);
            return true;
        }
        least = waste;
        offer(pieces, view, slack);
        return !crisp_;
    });
    std::stable_sort(finds.begin(), finds.end(), [](const auto& a, const auto& b) { return a.first < b.first; });
    size_t polished = 0;
    for (auto& find : finds) {
        const auto known = [&](const Entry& old) { return alike(find.second, old.layout.pieces, 0.2); };
        if (std::any_of(ranked.begin(), ranked.end(), known)) continue;
        if (polished++ == POLISHED || crisp_ || watch_.expired()) break;
        offer(std::move(find.second), view, slack);
    }
}

}  // namespace tansmith::fit
