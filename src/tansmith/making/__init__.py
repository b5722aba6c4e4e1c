"""The builder, the generator, measures and evolution."""
