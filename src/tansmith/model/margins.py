"""Every meaning of "close", in units. They are derived and explained in kernel/core/margins.hpp."""

from tansmith._kernel import ROUNDING, SAME_SHAPE, SLACK, TOLERANCE, TRUE_SHAPE, forgiven

__all__ = ["ROUNDING", "SAME_SHAPE", "SLACK", "TOLERANCE", "TRUE_SHAPE", "forgiven"]
