"""The generator, measures, evolution and packs."""
