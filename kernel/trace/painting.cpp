#include "trace/painting.hpp"

#include <algorithm>
#include <cmath>

namespace tansmith::trace {
namespace {

constexpr int FINE = 5;  // samples across a pixel; odd, so that one is at its centre
constexpr int SAMPLES = FINE * FINE;
constexpr std::uint8_t SEAM = 128;

struct Patch {
    Ring ring;
    double top, bottom;
};

Patch patch_of(const Ring& ring) {
    const auto [top, bottom] = std::minmax_element(ring.begin(), ring.end(), [](Vec a, Vec b) { return a.y < b.y; });
    return {ring, top->y, bottom->y};
}

Bytes blank(const Colour& paper, size_t size) {
    Bytes row(1), rows;
    for (size_t x = 0; x < size; ++x) row.insert(row.end(), paper.begin(), paper.end());
    rows.reserve(size * row.size());
    for (size_t y = 0; y < size; ++y) rows.insert(rows.end(), row.begin(), row.end());
    return rows;
}

// Red, green, blue and ink in 16 bits each, so that one addition tallies a sample.
std::uint64_t tally_of(const Colour& colour, bool inked) {
    return colour[0] | (std::uint64_t(colour[1]) << 16U) | (std::uint64_t(colour[2]) << 32U) |
           (std::uint64_t(inked) << 48U);
}

std::uint8_t mean(std::uint64_t sum) { return std::uint8_t(((sum & 0xffffU) + (SAMPLES / 2)) / SAMPLES); }

// Paints one row of pixels at a time. A sample holds its piece's number, and SEAM if it is on one.
class Painter {
public:
    Painter(const Rings& rings, const Look& look, int size)
        : size(size), stride(size_t(size) * FINE), paper(look.paper), ink(look.ink), samples(stride * FINE) {
        for (const Ring& ring : rings) {
            pieces.push_back(patch_of(ring));
            Vec a = ring.back();
            for (const Vec b : ring) {
                if (const Vec out = left_of(direction(b - a)) * (look.seam / 2); !same(a, b))
                    seams.push_back(patch_of({a + out, b + out, b - out, a - out}));
                a = b;
            }
        }
        for (size_t i = 0; i <= rings.size(); ++i) {
            tallies[i] = tally_of(i == 0 ? paper : look.fills[i - 1], i != 0);
            tallies[i | SEAM] = tally_of(paper, i != 0);
        }
    }

    void paint(int row, Painted& into) {
        int left = size * FINE, right = 0;
        for (size_t i = 0; i < pieces.size(); ++i)
            each_run(pieces[i], row, [&](std::uint8_t* line, int first, int last) {
                std::fill(line + first, line + last, std::uint8_t(i + 1));
                left = std::min(left, first);
                right = std::max(right, last);
            });
        if (right == 0) return;
        for (const Patch& seam : seams)
            each_run(seam, row, [](std::uint8_t* line, int first, int last) {
                for (int x = first; x < last; ++x) line[x] |= SEAM;
            });
        for (int x = left / FINE; x * FINE < right; ++x) paint_pixel(x, row, into);
        std::fill(samples.begin(), samples.end(), 0);
    }

private:
    // Calls `take` with a line of samples, and the first and the one past the last of a run that the patch covers.
    template <class Take>
    void each_run(const Patch& patch, int row, Take take) {
        if (row + 1 < patch.top || row > patch.bottom) return;
        for (int line = 0; line < FINE; ++line) {
            const double y = row + ((line + 0.5) / FINE);
            ends.clear();
            Vec a = patch.ring.back();
            for (const Vec b : patch.ring) {
                if ((a.y <= y) != (b.y <= y)) {
                    const double x = a.x + ((y - a.y) * (b.x - a.x) / (b.y - a.y));
                    const int end = int(std::ceil((std::clamp(x, 0.0, double(size)) * FINE) - 0.5));
                    ends.insert(std::upper_bound(ends.begin(), ends.end(), end), end);
                }
                a = b;
            }
            for (size_t i = 0; i + 1 < ends.size(); i += 2) take(&samples[line * stride], ends[i], ends[i + 1]);
        }
    }

    void paint_pixel(size_t x, size_t y, Painted& into) const {
        const std::uint8_t* corner = &samples[x * FINE];
        std::uint64_t sum = 0;
        for (size_t line = 0; line < FINE; ++line)
            for (size_t i = 0; i < FINE; ++i) sum += tallies[corner[(line * stride) + i]];
        const std::uint64_t inked = sum >> 48U;
        const auto width = size_t(size);
        const size_t at = (y * ((3 * width) + 1)) + 1 + (3 * x);
        for (size_t c = 0; c < 3; ++c) {
            into.silhouette[at + c] = mean((inked * ink[c]) + ((SAMPLES - inked) * paper[c]));
            into.answer[at + c] = mean(sum >> (16 * c));
        }
        into.mask[(y * (width + 1)) + 1 + x] = corner[FINE / 2 * (stride + 1)] % SEAM;
    }

    int size;
    size_t stride;
    Colour paper, ink;
    Bytes samples;
    std::array<std::uint64_t, 256> tallies{};
    std::vector<Patch> pieces, seams;
    std::vector<int> ends;
};

}  // namespace

Painted painted(const Rings& pieces, const Look& look, int size) {
    const auto width = size_t(size);
    Painted pictures{blank(look.paper, width), {}, Bytes(width * (width + 1))};
    pictures.answer = pictures.silhouette;
    Painter painter(pieces, look, size);
    for (int row = 0; row < size; ++row) painter.paint(row, pictures);
    return pictures;
}

}  // namespace tansmith::trace
