#include <algorithm>

#include "bindings/casters.hpp"
#include "trace/contours.hpp"
#include "trace/edges.hpp"
#include "trace/matching.hpp"
#include "trace/painting.hpp"
#include "trace/straighten.hpp"

namespace tansmith::trace {

template <class T, nb::ssize_t... Sizes>
using Given = nb::ndarray<const T, nb::shape<Sizes...>, nb::c_contig, nb::device::cpu>;

void bind_trace(nb::module_& m) {
    m.def("straightened_ring", [](const Given<double, -1, 2>& points, double wobble, double blur) {
        Ring contour(points.shape(0));
        for (size_t i = 0; i < contour.size(); ++i) contour[i] = {points(i, 0), points(i, 1)};
        return straightened(contour, wobble, blur);
    });
    // A contour is as OpenCV gives it, which winds the other way.
    m.def("straightened_contour", [](const Given<int32_t, -1, 1, 2>& contour, const Given<uint8_t, -1, -1>& plane,
                                     double level, double wobble, double blur) {
        const Image image{plane.data(), int(plane.shape(1)), int(plane.shape(0))};
        Ring rim;
        for (size_t i = contour.shape(0); i-- > 0;)
            rim.push_back({double(std::clamp(contour(i, 0, 0), 0, image.width - 1)),
                           double(std::clamp(contour(i, 0, 1), 0, image.height - 1))});
        return straightened(crossings(rim, image, level), wobble, blur);
    });
    m.def("ring_on_edges", [](const Ring& ring, const Given<uint8_t, -1, -1, 3>& colours, double inset, double reach,
                              double enough) {
        if (std::min(colours.shape(0), colours.shape(1)) < 2) return ring;
        return on_edges(ring, {colours.data(), int(colours.shape(1)), int(colours.shape(0))}, inset, reach, enough);
    });
    // The contours lie end to end, and `table` gets a row for each.
    m.def("measure_contours", [](const Given<int32_t, -1, 1, 2>& points, const Given<int64_t, -1>& lengths,
                                 const Given<uint8_t, -1, -1>& edges, double faintest,
                                 const nb::ndarray<double, nb::shape<-1, 5>, nb::c_contig, nb::device::cpu>& table) {
        const Image image{edges.data(), int(edges.shape(1)), int(edges.shape(0))};
        for (size_t k = 0, start = 0; k < lengths.shape(0); start += lengths(k++)) {
            if (k >= table.shape(0) || lengths(k) < 1 || start + lengths(k) > points.shape(0))
                throw nb::value_error("the lengths do not match the points and the table");
            const Measures own = measures_of(points.data() + 2 * start, lengths(k), image, faintest);
            const std::array row{own.area, own.centre.x, own.centre.y, own.edged, own.strength};
            std::copy(row.begin(), row.end(), table.data() + row.size() * k);
        }
    });
    m.def("reduced", &reduced);
    m.def("laid_on", [](const Ring& piece, const Ring& ring, bool flips) {
        if (piece.empty() || piece.size() != ring.size()) throw nb::value_error("the corners do not pair off");
        return laid_on(piece, ring, flips);
    });
    m.def("painted",
          [](const Rings& pieces, Colour paper, Colour ink, std::vector<Colour> fills, double seam, int size) {
              const auto bare = [](const Ring& ring) { return ring.empty(); };
              if (fills.size() != pieces.size() || fills.size() > MOST_PAINTED || size < 1 ||
                  std::any_of(pieces.begin(), pieces.end(), bare))
                  throw nb::value_error("each piece needs corners and a fill, and the picture a size");
              const Painted made = painted(pieces, {paper, ink, std::move(fills), seam}, size);
              const auto packed = [](const Bytes& bytes) { return nb::bytes(bytes.data(), bytes.size()); };
              return nb::make_tuple(packed(made.silhouette), packed(made.answer), packed(made.mask));
          });
}

}  // namespace tansmith::trace
