"""From a word to tangrams of it. docs/imagine.md gives the method."""
