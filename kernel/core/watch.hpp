// Lets a long loop answer a time limit and Ctrl-C at almost no cost.
#pragma once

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

    // Call once for each small step.
    bool expired() {
        if (++steps_ % 256 == 0) look();
        return expired_;
    }

private:
    using Clock = std::chrono::steady_clock;

    void look() {
        const double now = std::chrono::duration<double>(Clock::now() - start_).count();
        expired_ = now > seconds_;
        if (poll_ && now - polled_ > 0.05) {
            polled_ = now;
            poll_();
        }
    }

    double seconds_, polled_ = 0;
    std::function<void()> poll_;
    Clock::time_point start_ = Clock::now();
    unsigned steps_ = 0;
    bool expired_ = false;
};

}  // namespace tansmith
