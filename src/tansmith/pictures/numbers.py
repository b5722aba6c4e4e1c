"""Every number that finding figures is tuned by.

Levels are of 255. A size is the square root of an area. Pixels are those of the view that proposes regions.
The odds that a fit is chance are in solving/evidence.py.
"""

# Layers
PROPOSAL_PIXELS = 1_700_000  # a larger picture is shrunk to propose regions, though not to place their sides
THIN_LINE, LINE_CONTRAST = (
    5,
    16,
)  # but not if it is print, and has lines under so many pixels, of these levels,
LONG_LINE = 1 / 40  # that span this share of it
THUMBNAIL = 128  # pixels across, for finding the ground
FAINTEST = 5  # levels: less contrast is no edge
QUIET = 0.4  # the share of a picture that is taken to hold nothing but grain
ABOVE_GRAIN = 2.5  # times the grain: nor is less than this an edge
BOLD = 2  # times the faintest edge: one that must be explained
RINGING = 7  # pixels: how far from an edge JPEG leaves false ones
GRAINY = 3  # levels: a picture with more grain is smoothed first
SMOOTHING = (0, 40), (0.55, 1.5)  # for levels of grain, pixels of blur
ALL_GRAIN = 1 / 1000  # a grainy picture with a smaller share of bold edges shows nothing
GROUNDS = 2  # that are tried
NEARER = 20  # under a figure, ground that is half as far off counts so many times as much
LEAST_GROUND = 0.04  # of the picture
PAPER, PAPER_WEIGHT = 215, 4  # paler ground counts for more than paint, which a figure cropped close is
INK_LEVELS = (6, 12, 22, 40, 70, 120)
TINT_LEVELS = (8, 16, 32, 64)
GREY_LEVELS = (10, 20, 36, 56, 80, 104, 128, 152, 176, 200, 224)
HUE_LEVELS = (8, 18, 32, 52)  # from grey, both ways along both axes of colour
RULE, UNRULED_LEVELS = 5, (22, 70)  # pixels: thinner ink is wiped off at these levels, as a frame or a grid
GAPS = {1: (0, 2, 5), 2.5: (0, 2, 5, 10), 7: (0, 2)}  # for edges so many times the faintest, pixels to bridge
AFAR = 150  # hatching and halftones are blurred over this part of the picture's width
BUSIEST = 0.06  # changes from pixel to pixel, past which a layer is only noise
FEW_CHANGES = 2000  # and so many are allowed besides, for a small picture

# Regions
LEAST_PIECE = 20  # square pixels
LEAST_FIGURE = 300
LEAST_CONTOUR = 8  # pixels
COLOUR_SAMPLES = 30  # across a region
LEAST_HOLE = 0.001  # of its region
THINNEST = 1.3  # pixels: twice the area over the perimeter
LINE = 0.07  # sizes: a region as thin as this is a line, or a drawing of what it encloses
MOST_REGIONS = 500  # the largest of a layer
EDGED = 0.75  # the share of a region's contour that must run along an edge
SHIFT = 1.2  # pixels that the contour of one region may differ by in two layers
DRIFT, RAGGED = 0.01, 0.125  # and its centre, in sizes, and the share of its length
STABLE = 3  # layers
LEAST_UNSTABLE = 1 / 2500  # of the picture: a smaller region that few layers show is grain
COARSE = 0.02  # sizes: detail that does not count towards a region's sides
LONG_SIDE, WHOLE_SIDE = 0.12, 0.6  # sizes: a side, and one that needs no sharp turn to prove it
SHARP_TURN = 0.55  # radians
STRAIGHT = 0.6  # the share of a contour that long sides with sharp turns must make up
WOBBLE, WOBBLE_A_SIZE = 0.55, 1 / 300  # pixels that a contour may wander from a side
ROUGH = 1.5  # times as far, for a contour that is grainy, was bridged or follows a thin line
SNAP = 2.0  # pixels that a side may move to meet its edge
LOST_TIP, TIP_A_PIXEL = (
    0.3,
    3,
)  # sizes that a corner may lie off its contour, and more for each pixel of inset
EQUAL_EDGE = 0.7  # of the strongest edge: a region ends at one as strong inside it, short of a line
OUTER_EDGE = 0.55  # and a line drawing at one as strong outside it

# Pieces
PIECE_MISS = 0.11  # sizes: how far a region's corners may be from a piece's, on average
PIECE_COVER = 0.8  # the share of a piece that must show
PIECE_SNAP = 0.07  # sizes that a piece's side may move to meet its edge
FACE_EDGE = (
    0.45  # of the strongest edge: a weaker one inside it ends a piece's face, short of a line or shadow
)
SCALE_MISS = 1.22  # pieces of one set agree in scale to within this ratio
OVERLAP = 0.25  # of the smaller of two pieces: more, and only one of them is real
NEIGHBOURS = 0.3  # units: pieces further apart are lying loose
DETACHED = 0.8  # units: but for a head or a tail
GAP_COST, MISS_COST, SCALE_COST = 0.5, 2.5, 2  # off the worth of a piece, which is 1
BEAM = 6  # sets that are grown at once
MOST_PIECES_SEEN = 1500
MOST_LOOSE = 60  # the largest pieces are tried
LEAST_LOOSE = 3  # kinds of piece
LEAST_DRAWN_LOOSE = 5  # pieces, if they are not all painted
LEAST_LOOSE_UNIT = 16  # pixels
PAINTED = 1 / 3  # with a smaller share of its shapes unlike the ground, a figure is a line drawing
SHADE, GROUND_MISS = (0.7, 1.12), 12  # the ground, lit so many times as brightly, to within these levels
EVEN = 0.5  # levels: a ground that varies by less has no shadows
LEAST_POLYGON = 0.001  # of the picture, for a piece of a set that is not known

# Completing a set along edges
LEAST_ANCHORS = 2  # pieces seen
MOST_COMPLETIONS = 8  # that may come to nothing
FIELD_UNIT = 10  # pixels a unit
FIELD_REACH = 5  # units round the pieces seen
FIELD_MARGIN = 3  # units that a piece may reach past that
FIELD_DETAIL = 4  # times as fine as the field: finer detail is grain
TURNS, WAYS = 48, 24  # of a piece, and directions of an edge
EDGE_ALONG = 0.12, 0.88, 6  # from where to where a side is read, short of its worn tips, and how often
SUPPORT, OUTLINE_SUPPORT = 0.42, 0.6  # of all a piece's sides, and of those that no other piece lies against
SIDE_SUPPORT = 0.25  # and of each of those
SEAM_SUPPORT, SEAM_LEAD = 0.3, 0.12  # of the seams of one answer to a bare shape, and its lead on the rest
SEAM_SHARE = 0.1  # of a bare shape's inside, the least that its seams take up
STRAY_MARKS, CLEAR_SEAMS = 1 / 4, 0.8  # the most of its marks that may lie off seams with less support
MOST_ANSWERS = 200  # that are compared with the seams
SHARPNESS = 4  # the power of the cosine by which an edge counts for less as it turns away
PLACES = 10  # tried for each kind of piece

# Candidates
FARTHEST = 2.0  # sizes between the parts of a figure
APART = 1.2  # a group is a candidate if its next neighbour is this many times as far off as its own parts
LEAST_PART = 0.4  # of the smallest piece: anything smaller is a label or a speck
SPARE_CORNERS, LONE_CORNERS = 1.3, 4  # times the corners of the set, for a group and for one region
THIN = 0.22  # units: twice the area over the perimeter, which for tans that barely touch is twice this
MOST_QUADS = 3  # parts with four corners: more are likely cards
WIDEST_SEAM = 0.33  # units
LEAST_SEAMS, SEAMS_LENGTH = 3, 3.0  # gaps of one width, and their length in units
MOST_SIDES = 600  # the longest are searched for seams
FACING, LEAST_SEAM = 0.99, 1 / 4  # the cosine between a seam's sides, and their common length in units
PIECES_APART = 6  # between so many parts, any gap is a seam
SEAM_MISS = 0.4, 1 / 3  # they agree to within these pixels, and this share
SEAM_ROOM = 1.5  # times the usual seam: the widest that is closed with it
HAIRLINE, HAIRLINE_PIXELS = 0.02, 1.1  # units and pixels: a narrower gap is closed though there are no seams
SPECK, PINHOLE, LABEL = 1 / 25, 1 / 150, 1 / 8  # square units: a part, a hole, and a hole with curves
PINHOLE_PIXELS, CRACK_PIXELS = 3, 0.6  # nor is a smaller or thinner hole kept
CONVEX = 0.93  # of its hull: such a hole with few corners is no label
FINEST = 0.1  # pixels: less detail is left out of an outline
LABEL_LENGTH = 2.5  # units round a label
WIDEST_STROKE = 0.2  # units
ON_OUTLINE = 0.3  # the share of a cell's sides that lie by the outline, unless they meet only at tips
STROKE_SIDE, STROKE_SIDES = 1 / 2, 24  # a stroke is sought on sides of so many units, and on so many of them
STROKE_ALONG, STROKE_DEPTHS = (0.25, 0.75, 8), 41  # where they are read, along and across
STROKE_CONTRAST = 1 / 5  # of that between paint and ground, which a stroke must have besides a bold edge's
STROKE_FOOT = 1 / 3  # of its peak: less does not count towards its middle
STROKED = 0.6  # the share of sides that must show a stroke
SPREADS = (-0.04, 0.04, -0.08, -0.13)  # units that ink may have been spread or worn by

# Judging and choosing
CRISP = 0.985  # so close a fit leaves nothing to look for
GOOD = 0.965  # and after this one, no other reading is tried
NEAR = 0.88  # a worse one does not give way to another
HOPEFUL = 0.925  # and only a better one is worth a second full fit
SAME = 0.85  # candidates whose areas and places agree this well are readings of one thing
CLASH, CONTACT = 0.1, 0.25  # two figures share less of their area than this, and less of their outline
RIVAL = 1 / 16  # of a candidate's area: anything as large might have been the figure instead
EVIDENCE, EVIDENCE_A_RIVAL = 4.0, 1.0  # needed in company, and more with the logarithm of the rivals
ATTACHED, MOST_ATTACHED = 0.12, 2  # each such share of an outline with something against it is a doubt
LEAST_OF_WHOLE = 0.4  # a smaller part of something is no figure, unless it has the scale of others
SHARED = 0.6  # the share of its outline that a part has in common with the whole
ALONE = 0.25  # of the picture's shorter side: a smaller shape is not what the picture is of
PEERS = 1.15  # figures of one sheet agree in area to within this ratio
PEER_COLOUR = 40  # levels
LIKE_PEERS = 2.5  # and what does not fit is reported if it is no more than this many times smaller
TOUCHING = 0.15  # units: what has a neighbour as near may be only part of something
LEAST_PROMISE, PLAIN_PROMISE = 0.3, 0.8  # to be tried, and to be reported though it is unlike the figures
PLAIN_CORNERS = 6  # for which it must also have more corners than this
MANY_CORNERS = 10  # with more than this, a hopeful fit is reason enough to report it
ROOM = 0.7  # of the circle in the widest piece: a shape that holds no such circle is lettering
ROOM_DETAIL = 0.1  # units, to within which that circle is sought
SPECK_BESIDE = 1 / 64  # of the smallest figure found: nothing smaller is tried
SMALL = 1 / 150  # of the picture: smaller candidates are tried later, since letters and specks are many
LETTER = 1 / 700  # and with no figure in the picture, nothing smaller than this is reported
OPEN_LINE, OPEN_SIDES = (
    0.35,
    4,
)  # an outline that lacks a side fills so little of its hull, and has so many left
PLAIN_FITS = 3  # times as many may go on candidates that plainly look like figures
SPREAD_EVIDENCE = 3.0  # needed besides, where ink is taken to have spread
TRIES = 2  # fits of one thing, as different layers show it
ALTERNATIVES = 2  # other readings that a figure keeps
IDLE_FITS, FITS_A_FIGURE = 16, 2  # fits that may come to nothing
SEAM_POINTS = 120  # that a figure keeps
SAME_ROW = 0.4  # of a figure's height
BACKDROP_SIDE, BACKDROP_MARGIN = 1000, 1 / 8  # pixels, and a share of the figure's width
BACKDROP_QUALITY = 85
