// What all the bindings share. Only this folder knows Python; its types are in src/tansmith/_kernel.pyi.
#pragma once

#include <nanobind/nanobind.h>
#include <nanobind/ndarray.h>
#include <nanobind/stl/array.h>
#include <nanobind/stl/function.h>
#include <nanobind/stl/map.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/tuple.h>
#include <nanobind/stl/vector.h>

#include "core/figure.hpp"
#include "core/placement.hpp"
#include "core/watch.hpp"

namespace nb = nanobind;
using namespace nb::literals;

// A point crosses as a pair of floats. It may also come as a complex number.
template <>
struct nb::detail::type_caster<tansmith::Vec> {
    NB_TYPE_CASTER(tansmith::Vec, const_name("tuple[float, float]"))

    bool from_python(handle source, uint8_t flags, cleanup_list* cleanup) noexcept {
        if (PyComplex_Check(source.ptr())) {
            value = {PyComplex_RealAsDouble(source.ptr()), PyComplex_ImagAsDouble(source.ptr())};
            return true;
        }
        make_caster<std::pair<double, double>> pair;
        if (!pair.from_python(source, flags, cleanup)) return false;
        std::tie(value.x, value.y) = pair.operator std::pair<double, double>();
        return true;
    }
    static handle from_cpp(tansmith::Vec point, rv_policy, cleanup_list*) noexcept {
        return nb::make_tuple(point.x, point.y).release();
    }
};

// A ring comes as any sequence, and goes back as a tuple, ready to be kept.
template <>
struct nb::detail::type_caster<tansmith::Ring> : list_caster<tansmith::Ring, tansmith::Vec> {
    static handle from_cpp(const tansmith::Ring& ring, rv_policy, cleanup_list*) noexcept {
        PyObject* const corners = PyTuple_New(Py_ssize_t(ring.size()));
        for (size_t i = 0; corners && i < ring.size(); ++i)
            PyTuple_SET_ITEM(corners, i, nb::cast(ring[i]).release().ptr());
        return corners;
    }
};

namespace tansmith {

using Numbered = std::vector<std::pair<int, Ring>>;  // pieces, each with its place in the set

inline std::vector<Placed> placed_of(const Numbered& pieces) {
    std::vector<Placed> placed;
    placed.reserve(pieces.size());
    for (const auto& [piece, corners] : pieces) placed.push_back({piece, corners});
    return placed;
}

// For a loop that runs without the GIL: Ctrl-C is thrown from it as KeyboardInterrupt.
inline Watch watch_for(std::optional<double> seconds) {
    return Watch(seconds.value_or(INFINITY), [] {
        nb::gil_scoped_acquire held;
        if (PyErr_CheckSignals() != 0) throw nb::python_error();
    });
}

}  // namespace tansmith
