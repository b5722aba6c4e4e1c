// Cut the contour into runs, and fit a line to the middle of each. Join neighbours that one line serves,
// drop the stubs that only round a corner off, and put the corners where the lines cross.
#include "trace/straighten.hpp"

#include <algorithm>
#include <optional>
#include <utility>

namespace tansmith::trace {

namespace {

constexpr double SPACING = 0.5;  // between samples of the contour

struct Run {
    int first, last;  // samples; `last` may count on past the end of the ring
    Vec centre, along;
    double worst;  // the farthest that its middle strays from the line

    double length() const { return (last - first) * SPACING; }
    Vec nearest(Vec point) const { return centre + along * dot(point - centre, along); }
};

class Straightener {
public:
    Straightener(const Ring& contour, double wobble, double blur) : wobble_(wobble), blur_(blur) {
        double ahead = 0;
        for (size_t i = 0; i < contour.size(); ++i) {
            const Vec a = contour[i], side = contour[(i + 1) % contour.size()] - a;
            const double length = norm(side);
            for (; ahead < length; ahead += SPACING) samples_.push_back(a + side * (ahead / length));
            ahead -= length;
        }
        count_ = int(samples_.size());
    }

    Ring corners() {
        if (count_ < 8) return {};
        cut();
        while (join() || drop_stubs()) {
        }
        Ring ring;
        for (size_t i = 0; i < runs_.size(); ++i) {
            const Run &a = runs_[i], &b = after(i);
            if (const auto corner = meeting(a, b, 2)) {
                ring.push_back(*corner);
            } else {
                ring.push_back(a.nearest(at(a.last)));
                ring.push_back(b.nearest(at(b.first)));
            }
        }
        return ring.size() < 3 ? Ring{} : ring;
    }

private:
    Vec at(int i) const { return samples_[i % count_]; }
    const Run& after(size_t i, size_t steps = 1) const { return runs_[(i + steps) % runs_.size()]; }
    int onward(int from, int to) const { return from + ((to - from) % count_ + count_) % count_; }

    Run fitted(int first, int last) const {
        const int trim = std::min((last - first) / 4, int((1 + 2 * blur_) / SPACING));
        const int from = first + trim, to = last - trim;
        Vec centre{0, 0};
        for (int i = from; i <= to; ++i) centre = centre + at(i) * (1.0 / (to - from + 1));
        double spread = 0, skew = 0;
        for (int i = from; i <= to; ++i) {
            const Vec d = at(i) - centre;
            spread += d.x * d.x - d.y * d.y, skew += 2 * d.x * d.y;
        }
        const double angle = std::atan2(skew, spread) / 2;
        Vec along{std::cos(angle), std::sin(angle)};
        if (dot(along, at(last) - at(first)) < 0) along = along * -1;
        double worst = 0;
        for (int i = from; i <= to; ++i) worst = std::max(worst, std::abs(cross(along, at(i) - centre)));
        return {first, last, centre, along, worst};
    }

    // Douglas and Peucker's method, from a sample that is surely a corner.
    void cut() {
        const Vec any = samples_[0];
        const auto nearer = [&](Vec a, Vec b) { return norm(a - any) < norm(b - any); };
        std::rotate(samples_.begin(), std::max_element(samples_.begin(), samples_.end(), nearer), samples_.end());
        std::vector<std::pair<int, int>> spans{{0, count_}};
        while (!spans.empty()) {
            const auto [first, last] = spans.back();
            spans.pop_back();
            int worst = first;
            double farthest = wobble_;
            for (int i = first + 1; i < last; ++i) {
                const double distance = distance_to_side(at(i), at(first), at(last));
                if (distance > farthest) farthest = distance, worst = i;
            }
            if (worst == first) {
                runs_.push_back(fitted(first, last));
            } else {
                spans.emplace_back(worst, last);
                spans.emplace_back(first, worst);
            }
        }
    }

    // Where two lines cross, if blur could have worn such a corner down to the contour between them.
    std::optional<Vec> meeting(const Run& a, const Run& b, double slack) const {
        const double sine = cross(a.along, b.along), half_sine = norm(a.along + b.along) / 2;
        if (std::abs(sine) < 0.05) return {};
        const Vec corner = a.centre + a.along * (cross(b.centre - a.centre, b.along) / sine);
        if (dot(corner - a.centre, a.along) < 0 || dot(corner - b.centre, b.along) > 0) return {};
        double gap = INFINITY;
        for (int i = a.last, end = onward(a.last, b.first); i <= end; ++i) {
            const double off = std::min(norm(at(i) - a.nearest(at(i))), norm(at(i) - b.nearest(at(i))));
            if (off > slack * (wobble_ + blur_)) return {};
            gap = std::min(gap, norm(at(i) - corner));
        }
        if (gap * std::max(half_sine, 0.25) > slack * (wobble_ + blur_)) return {};
        return corner;
    }

    // Replaces the runs from i to i + steps with one, if it is straight.
    bool join_at(size_t i, size_t steps) {
        const Run &a = runs_[i], &b = after(i, steps);
        if (runs_.size() < steps + 3 || dot(a.along, b.along) < 0.8) return false;
        if (steps == 2 && after(i).length() > std::min(a.length(), b.length())) return false;
        const Run both = fitted(a.first, onward(a.first, b.last));
        const auto strays = [&](int k) { return norm(at(k) - both.nearest(at(k))) > 1.5 * wobble_ + blur_ / 2; };
        if (both.worst > wobble_ || strays(both.first) || strays(both.last)) return false;
        runs_[i] = both;
        std::rotate(runs_.begin(), runs_.begin() + (i + 1 + steps > runs_.size() ? i : 0), runs_.end());
        const size_t place = i + 1 + steps > runs_.size() ? 0 : i;
        runs_.erase(runs_.begin() + place + 1, runs_.begin() + place + 1 + steps);
        return true;
    }

    bool join() {
        const size_t before = runs_.size();
        for (size_t i = 0; i < runs_.size(); ++i) join_at(i, 1) || join_at(i, 2);
        return runs_.size() < before;
    }

    // Drops the stubs that are shorter than both their neighbours.
    bool drop_stubs() {
        const size_t before = runs_.size();
        for (size_t i = 0; i < runs_.size() && runs_.size() > 3; ++i) {
            const Run &a = runs_[i], &stub = after(i), &b = after(i, 2);
            if (stub.length() > std::min({a.length(), b.length(), 8 * (wobble_ + blur_)})) continue;
            if (meeting(a, b, 1)) runs_.erase(runs_.begin() + (i + 1) % runs_.size());
        }
        return runs_.size() < before;
    }

    double wobble_, blur_;
    Ring samples_;
    int count_;
    std::vector<Run> runs_;
};

}  // namespace

Ring straightened(const Ring& contour, double wobble, double blur) {
    return Straightener(contour, wobble, blur).corners();
}

}  // namespace tansmith::trace
