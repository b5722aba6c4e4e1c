#include "bindings/casters.hpp"
#include "trace/pixels.hpp"
#include "trace/straighten.hpp"

namespace tansmith::trace {

template <class T, class Shape = nb::ndim<2>>
using Given = nb::ndarray<const T, Shape, nb::c_contig, nb::device::cpu>;
using Colours = Given<uint8_t, nb::shape<-1, -1, 3>>;

// An array as high and wide as the picture.
template <class T, class Picture>
nb::ndarray<nb::numpy, T> fresh(const Picture& picture, size_t channels = 1) {
    const size_t shape[] = {picture.shape(0), picture.shape(1), channels};
    T* values = new T[shape[0] * shape[1] * channels];
    nb::capsule owner(values, [](void* held) noexcept { delete[] static_cast<T*>(held); });
    return nb::ndarray<nb::numpy, T>(values, channels > 1 ? 3 : 2, shape, owner);
}

template <class A, class B>
void check_alike(const A& a, const B& b) {
    if (a.shape(0) != b.shape(0) || a.shape(1) != b.shape(1)) throw nb::value_error("the sizes differ");
}

void bind_trace(nb::module_& m) {
    m.def("label_pixels", [](Given<bool> mask) {
        auto labels = fresh<int32_t>(mask);
        const int count = trace::label(mask.data(), int(mask.shape(1)), int(mask.shape(0)), labels.data());
        return std::pair(labels, count);
    });
    m.def("spread_colours", [](Colours colours, Given<bool> known) {
        check_alike(colours, known);
        auto spread = fresh<uint8_t>(colours, 3);
        std::copy_n(colours.data(), colours.size(), spread.data());
        trace::spread(spread.data(), known.data(), int(known.shape(1)), int(known.shape(0)));
        return spread;
    });
    m.def("pixel_contrast", [](Colours colours, Colours grounds) {
        check_alike(colours, grounds);
        auto shade = fresh<float>(colours), tint = fresh<float>(colours);
        {
            nb::gil_scoped_release released;
            trace::contrast(colours.data(), grounds.data(), shade.size(), shade.data(), tint.data());
        }
        return std::pair(shade, tint);
    });
    m.def("pixel_coverage", [](Given<float> shade, Given<float> tint, float darker, float lighter, float tinted) {
        check_alike(shade, tint);
        auto cover = fresh<float>(shade);
        {
            nb::gil_scoped_release released;
            trace::coverage(shade.data(), tint.data(), int(shade.shape(1)), int(shade.shape(0)),
                            {darker, lighter, tinted}, cover.data());
        }
        return cover;
    });
    m.def("straightened_ring", [](Given<double, nb::shape<-1, 2>> points, double wobble, double blur) {
        Ring contour(points.shape(0));
        for (size_t i = 0; i < contour.size(); ++i) contour[i] = {points(i, 0), points(i, 1)};
        nb::gil_scoped_release released;
        return trace::straightened(contour, wobble, blur);
    });
}

}  // namespace tansmith::trace
