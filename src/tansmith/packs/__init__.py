"""Gathering figures into packs, and the built-in ones."""
