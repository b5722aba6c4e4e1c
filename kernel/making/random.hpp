// Our own random numbers (SplitMix64), since the standard library's distributions differ between platforms.
// For the same reason nothing in this folder calls trigonometry, or draws twice among one call's arguments.
#pragma once

#include <cstdint>
#include <utility>
#include <vector>

namespace tansmith::making {

// One draw, spent on a few small choices.
struct Dice {
    int below(size_t count) {
        const int chosen = int(((bits >> 32) * count) >> 32);
        bits *= count;
        return chosen;
    }

    std::uint64_t bits;
};

class Random {
public:
    explicit Random(std::uint64_t seed, std::uint64_t stream = 0) : state_(seed) {
        state_ = next() ^ stream;
        state_ = next();
    }

    int below(size_t count) { return int(((next() >> 32) * count) >> 32); }
    Dice dice() { return {next()}; }
    double share() { return double(next() >> 11) * 0x1p-53; }  // from 0 up to 1
    double about(double reach) { return (2 * share() - 1) * reach; }
    bool chance(double odds) { return share() < odds; }

    // The number of one of the bits that are set.
    int among(std::uint32_t bits) {
        int found[32] = {}, count = 0;
        for (int i = 0; bits; ++i, bits >>= 1)
            if (bits & 1) found[count++] = i;
        return found[below(count)];
    }

private:
    std::uint64_t next() {
        std::uint64_t bits = state_ += 0x9e3779b97f4a7c15;
        bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
        bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
        return bits ^ (bits >> 31);
    }

    std::uint64_t state_;
};

}  // namespace tansmith::making
