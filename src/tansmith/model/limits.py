"""The sizes past which input is refused at once."""

MOST_FILE_BYTES = 100_000_000
MOST_PIXELS = 100_000_000
MOST_PAGES = 1000
MOST_CORNERS = 100_000
MOST_NESTING = 100
MOST_PIECES = 32
MOST_PIECE_CORNERS = 64
MOST_LISTED = 500_000  # placements in the answers to one figure; further answers are only counted
DEFAULT_TIMEOUT = 10.0  # seconds for each figure
