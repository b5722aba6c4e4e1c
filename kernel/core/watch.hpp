// Lets a long loop answer a time limit and Ctrl-C at almost no cost.
#pragma once

#include <algorithm>
#include <chrono>
#include <cmath>
#include <functional>
#include <utility>

namespace tansmith {

class Watch {
public:
    // `poll` is called about twenty times a second, and may throw to abandon the work.
    explicit Watch(double seconds = INFINITY, std::function<void()> poll = {})
        : seconds_(seconds), poll_(std::move(poll)) {}

    // A limit that is the same however busy the machine is.
    void allow(double steps) { allowed_ = steps; }

    // Call once for each step, however small or large.
    bool expired() {
        if (--steps_left_ == 0) look();
        return expired_;
    }

private:
    using Clock = std::chrono::steady_clock;

    // The clock is read at every step while steps are slow, and seldom while they are quick.
    void look() {
        const double now = std::chrono::duration<double>(Clock::now() - start_).count();
        allowed_ -= stride_;
        steps_left_ = stride_ = now - looked_ < 1e-3 && allowed_ > 64 ? std::min(2 * stride_, 64) : 1;
        looked_ = now;
        expired_ = now > seconds_ || allowed_ <= 0;
        if (poll_ && now - polled_ > 0.05) {
            polled_ = now;
            poll_();
        }
    }

    double seconds_, allowed_ = INFINITY, looked_ = 0, polled_ = 0;
    std::function<void()> poll_;
    Clock::time_point start_ = Clock::now();
    int stride_ = 1, steps_left_ = 1;
    bool expired_ = false;
};

}  // namespace tansmith
