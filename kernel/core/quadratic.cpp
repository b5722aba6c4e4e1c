#include "core/quadratic.hpp"

#include <algorithm>
#include <numeric>

namespace tansmith {
namespace {

using Column = std::vector<double>;

double product(const double* a, const double* b, int n) { return std::inner_product(a, a + n, b, 0.0); }

// Cholesky's factor of a symmetric matrix, made in place a row at a time.
struct Factor {
    void finish_row(int i, double least) {
        double* const row = cells + i * stride;
        for (int j = 0; j < i; ++j) row[j] = (row[j] - product(row, cells + j * stride, j)) / cells[j * stride + j];
        row[i] = std::sqrt(std::max(least, row[i] - product(row, row, i)));
    }
    Column forward(Column x) const {
        for (int i = 0; i < int(x.size()); ++i)
            x[i] = (x[i] - product(cells + i * stride, x.data(), i)) / cells[i * stride + i];
        return x;
    }
    Column backward(Column x) const {
        for (int i = int(x.size()); i--;) {
            const double value = x[i] /= cells[i * stride + i];
            for (int j = 0; j < i; ++j) x[j] -= cells[i * stride + j] * value;
        }
        return x;
    }

    double* cells;
    int stride;
};

// The limits that press, and how hard: Lawson and Hanson's method on the dual problem.
class Pressing {
public:
    Pressing(int most, double give) : cells_(most * most), factor_{cells_.data(), most}, give_(give) {}

    bool has(int limit) const {
        return std::any_of(held_.begin(), held_.end(), [&](const Held& held) { return held.limit == limit; });
    }
    bool full() const { return int(held_.size()) == factor_.stride; }

    // `normal` is in the space where the wishes weigh every direction alike.
    void add(int limit, Column normal, double shortfall) {
        held_.push_back({limit, std::move(normal), shortfall, 0});
        for (int changed = int(held_.size()) - 1; changed >= 0;) changed = balance(changed);
    }

    Column push(Column from) const {
        for (const Held& held : held_)
            for (size_t i = 0; i < from.size(); ++i) from[i] += held.force * held.normal[i];
        return from;
    }

private:
    struct Held {
        int limit;
        Column normal;
        double shortfall, force;
    };

    // Moves the forces towards their balance. If one would pull, it is let go and its place returned.
    int balance(int changed) {
        const int m = int(held_.size());
        for (int i = changed; i < m; ++i) {
            const Column& normal = held_[i].normal;
            for (int j = 0; j <= i; ++j)
                cells_[i * factor_.stride + j] =
                    product(normal.data(), held_[j].normal.data(), int(normal.size())) + (i == j ? give_ : 0);
            factor_.finish_row(i, give_);
        }
        Column forces;
        for (const Held& held : held_) forces.push_back(held.shortfall);
        forces = factor_.backward(factor_.forward(std::move(forces)));
        double share = 1;
        int slack = -1;
        for (int i = 0; i < m; ++i) {
            const double now = held_[i].force;
            if (forces[i] < 0 && now / (now - forces[i]) <= share) share = now / (now - forces[i]), slack = i;
        }
        for (int i = 0; i < m; ++i) held_[i].force += share * (forces[i] - held_[i].force);
        if (slack >= 0) held_.erase(held_.begin() + slack);
        return slack;
    }

    Column cells_;
    Factor factor_;
    double give_;
    std::vector<Held> held_;
};

}  // namespace

double Row::after(const std::vector<double>& step) const {
    double sum = value;
    for (int i = 0; i < size; ++i) sum += slopes[i] * step[unknowns[i]];
    return sum;
}

Quadratic::Quadratic(int unknowns, double damping) : n_(unknowns), matrix_(n_ * n_), pull_(n_) {
    for (int i = 0; i < n_; ++i) matrix_[i * n_ + i] = damping;
}

void Quadratic::wish(const Row& row, double weight) {
    for (int i = 0; i < row.size; ++i) {
        const double slope = weight * row.slopes[i];
        pull_[row.unknowns[i]] -= slope * row.value;
        for (int j = 0; j < row.size; ++j) matrix_[row.unknowns[i] * n_ + row.unknowns[j]] += slope * row.slopes[j];
    }
}

std::vector<double> Quadratic::solve(const std::vector<Row>& limits, double give) {
    Factor factor{matrix_.data(), n_};
    for (int i = 0; i < n_; ++i) factor.finish_row(i, 1e-6);
    const Column wished = factor.forward(pull_);
    Column free = factor.backward(wished);
    if (limits.empty()) return free;

    Column step = free;
    Pressing pressing(std::min(2 * n_, int(limits.size())), give);
    for (int round = 0; round < 4 * n_ && !pressing.full(); ++round) {
        int worst = -1;
        double lowest = -give / 10;
        for (int i = 0; i < int(limits.size()); ++i)
            if (const double value = limits[i].after(step); value < lowest && !pressing.has(i))
                lowest = value, worst = i;
        if (worst < 0) break;
        const Row& limit = limits[worst];
        Column normal(n_);
        for (int i = 0; i < limit.size; ++i) normal[limit.unknowns[i]] += limit.slopes[i];
        pressing.add(worst, factor.forward(std::move(normal)), -limit.after(free));
        step = factor.backward(pressing.push(wished));
    }
    return step;
}

}  // namespace tansmith
