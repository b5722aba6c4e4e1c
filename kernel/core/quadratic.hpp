// Least squares with inequalities: one step of settling or polishing an arrangement.
#pragma once

#include <array>
#include <vector>

#include "core/geometry.hpp"

namespace tansmith {

// A quantity that is linear in a few of the unknowns.
struct Row {
    void add(int unknown, double slope) { unknowns[size] = unknown, slopes[size++] = slope; }

    // The motion along `way` of a point at `arm` from the centre of a piece, whose unknowns are x, y and turn.
    void add_motion(int first, Vec way, Vec arm) {
        add(first, way.x), add(first + 1, way.y), add(first + 2, cross(arm, way));
    }
    double after(const std::vector<double>& step) const;

    double value;
    int size = 0;
    std::array<int, 9> unknowns{};
    std::array<double, 9> slopes{};
};

class Quadratic {
public:
    // `damping` is the weight of the wish that each unknown stays 0.
    Quadratic(int unknowns, double damping);

    void wish(const Row& row, double weight);  // that it be 0

    // The best step that leaves no limit negative. A limit yields by `give` for each unit of force, so that
    // limits which repeat or contradict each other still have a solution.
    std::vector<double> solve(const std::vector<Row>& limits = {}, double give = 0);

private:
    int n_;
    std::vector<double> matrix_, pull_;
};

}  // namespace tansmith
