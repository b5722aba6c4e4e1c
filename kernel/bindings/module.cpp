#include "bindings/casters.hpp"

namespace tansmith {
void bind_figures(nb::module_& m);
void bind_search(nb::module_& m);
namespace grading {
void bind_grading(nb::module_& m);
}
namespace fit {
void bind_fit(nb::module_& m);
}
namespace trace {
void bind_trace(nb::module_& m);
}
namespace making {
void bind_making(nb::module_& m);
}
namespace census {
void bind_census(nb::module_& m);
}
}  // namespace tansmith

NB_MODULE(_kernel, m) {
    tansmith::bind_figures(m);
    tansmith::bind_search(m);
    tansmith::grading::bind_grading(m);
    tansmith::fit::bind_fit(m);
    tansmith::trace::bind_trace(m);
    tansmith::making::bind_making(m);
    tansmith::census::bind_census(m);
}
