// The figure, the moves and the hints in words, for play without sight.

import { _, listed, named, ngettext, number, pgettext, together } from "../language.js";
import { areaOf, bendsOf, distance, headingOf, least, liesOn, middleOf, sidesOf } from "./geometry.js";
import { guideFor } from "./hints.js";
import { capital, counted, nameOf, theOf } from "./names.js";
import { clash, coincide, cornersOf, inOrder, liesIn, spotOf } from "./pieces.js";
import { wishOf } from "./snapping.js";
import { freeSpots } from "./spots.js";

/** @import { Point, Side } from "./geometry.js" */
/** @import { Game, Move } from "./game.js" */
/** @import { Hint } from "./hints.js" */
/** @import { Piece, Pose } from "./pieces.js" */
/** @import { Puzzle } from "./puzzle.js" */
/** @import { PieceSet, Shape } from "./sets.js" */

export { capital };

const compass = () => [
  pgettext("way", "right"),
  pgettext("way", "down and right"),
  pgettext("way", "down"),
  pgettext("way", "down and left"),
  pgettext("way", "left"),
  pgettext("way", "up and left"),
  pgettext("way", "up"),
  pgettext("way", "up and right"),
];
const thirds = () => [
  [
    pgettext("place", "at the top left"),
    pgettext("place", "at the top"),
    pgettext("place", "at the top right"),
  ],
  [pgettext("place", "on the left"), pgettext("place", "in the middle"), pgettext("place", "on the right")],
  [
    pgettext("place", "at the bottom left"),
    pgettext("place", "at the bottom"),
    pgettext("place", "at the bottom right"),
  ],
];

/** @type {(milliseconds: number) => string} */
export function clockTime(milliseconds) {
  const all = Math.floor(milliseconds / 1000);
  const parts = [Math.floor(all / 3600), Math.floor(all / 60) % 60, all % 60].slice(all < 3600 ? 1 : 0);
  return parts.map((part, i) => String(part).padStart(i ? 2 : 1, "0")).join(":");
}

/** @type {(puzzle: Puzzle) => string} */
export function describeFigure(puzzle) {
  const { set, outline, box } = puzzle;
  if (!outline.length) return _("A bare card. Lay the pieces as you like.");
  const parts = outline.filter((ring) => areaOf(ring) > 0).length;
  const counts = [ngettext("{n} corner", "{n} corners", outline.flat().length)];
  if (parts > 1) counts.push(ngettext("{n} part", "{n} parts", parts));
  if (outline.length > parts) counts.push(ngettext("{n} hole", "{n} holes", outline.length - parts));
  const sharp = outline.flatMap((ring) =>
    bendsOf(ring).flatMap((bend, i) => (bend > 100 ? [whereabouts(puzzle, ring[i])] : [])),
  );
  const [name, features, places] = [
    capital(puzzle.name || named("figure", "figure")),
    listed(counts),
    listed([...new Set(sharp)]),
  ];
  const [width, height] = [measured(set, box.right - box.left), measured(set, box.bottom - box.top)];
  return together(
    set.shapes.some(isSquare)
      ? _("{name}: {width} wide and {height} high, in sides of the square piece, with {features}.", {
          name,
          width,
          height,
          features,
        })
      : _(
          "{name}: {width} wide and {height} high, in lengths of the shortest side of any piece, with {features}.",
          { name, width, height, features },
        ),
    places && _("It has sharp points {places}.", { places }),
  );
}

/** A piece's name, where it is and how it lies. @type {(puzzle: Puzzle, pieces: Piece[], index: number) => string} */
export function describePiece(puzzle, pieces, index) {
  const { set } = puzzle;
  const [piece, shape, name] = [pieces[index], set.shapes[index], capital(nameOf(set, index))];
  if (piece.at === "tray") return together(_("{name}: in the tray.", { name }), bearing(set, shape, piece));
  const { where, across, down } = placeOf(puzzle, piece);
  if (piece.at === "loose")
    return together(
      _("{name}: loose {where}, {across} across and {down} down.", { name, where, across, down }),
      bearing(set, shape, piece),
      faultOf(puzzle, pieces, index),
    );
  const sides = sidesOf(cornersOf(shape, piece));
  const walls = puzzle.outline.flatMap(sidesOf);
  const lined = sides.filter((side) => walls.some((wall) => flush(side, wall))).length;
  const touches = (/** @type {number} */ i) =>
    i !== index &&
    pieces[i].at === "set" &&
    sidesOf(cornersOf(set.shapes[i], pieces[i])).some((wall) => sides.some((side) => flush(side, wall)));
  const neighbours = listed([...pieces.keys()].filter(touches).map((i) => theOf(set, i)));
  return together(
    _("{name}: set {where}, {across} across and {down} down.", { name, where, across, down }),
    bearing(set, shape, piece),
    lined && ngettext("It has one side along the outline.", "It has {n} sides along the outline.", lined),
    neighbours && _("It is beside {neighbours}.", { neighbours }),
  );
}

/** What the guides show for the pieces that are not yet on them, or for one piece.
 * @type {(puzzle: Puzzle, pieces: Piece[], only?: number) => string} */
export function describeGuides(puzzle, pieces, only) {
  const { set } = puzzle;
  const lines = guideFor(puzzle, pieces).map((spot, i) => {
    const [shape, piece] = [set.shapes[i], theOf(set, i)];
    if (only !== undefined && i !== only) return "";
    if (pieces[i].at === "set" && coincide(shape, spot, pieces[i]))
      return i === only && _("It is on its guide.");
    const { where, across, down } = placeOf(puzzle, spot);
    return together(
      _("The guide for {piece} is {where}, {across} across and {down} down.", { piece, where, across, down }),
      bearing(set, shape, spot),
    );
  });
  return together(...lines);
}

/** Any move but a hint. @type {(puzzle: Puzzle, before: Game, move: Move, after: Game) => string} */
export function describeMove(puzzle, before, move, after) {
  const [{ set }, { pieces }] = [puzzle, after];
  const changed = [...pieces.keys()].filter(
    (i) => JSON.stringify(pieces[i]) !== JSON.stringify(before.pieces[i]),
  );
  const [earlier, count, total] = [
    inOrder(before.pieces, "set").length,
    inOrder(pieces, "set").length,
    pieces.length,
  ];
  const meant = "index" in move ? move.index : undefined;
  const news = together(
    ...(changed.length || meant === undefined ? changed : [meant]).map((i) =>
      describePiece(puzzle, pieces, i),
    ),
    after.guides && meant !== undefined && describeGuides(puzzle, pieces, meant),
    count !== earlier && _("{count} of {total} set.", { count, total }),
  );
  switch (move.type) {
    case "undo":
      return before === after ? _("Nothing to undo.") : together(_("Undone."), news);
    case "redo":
      return before === after ? _("Nothing to redo.") : together(_("Redone."), news);
    case "guides":
      return after.guides
        ? together(_("Guides shown."), describeGuides(puzzle, pieces))
        : _("Guides hidden.");
    case "clear":
      return _("All the pieces are in the tray.");
    case "flip":
      return before === after ? _("This piece is the same on both sides.") : together(_("Flipped."), news);
    case "turn":
      return together(move.by > 0 ? _("Turned right.") : _("Turned left."), news);
    case "spot": {
      const spots = freeSpots(puzzle, pieces, move.index);
      const rank = spots.findIndex((spot) => coincide(set.shapes[move.index], spot, pieces[move.index])) + 1;
      const [piece, free] = [theOf(set, move.index), spots.length];
      return free
        ? together(_("Spot {number} of {count}.", { number: rank, count: free }), news)
        : _("No spot is free for {piece}.", { piece });
    }
    default:
      return news;
  }
}

/** What to write on the card after a move that may puzzle a newcomer. It never reads the answers.
 * @type {(puzzle: Puzzle, move: Move, pieces: Piece[]) => string} */
export function adviceAfter(puzzle, move, pieces) {
  if (!puzzle.outline.length) return "";
  if (move.type === "clear") return _("A fresh start. Undo brings the pieces back.");
  if (!("index" in move) || pieces[move.index].at !== "loose") return "";
  const blockers = blockersOf(puzzle, pieces, move.index).length;
  const ways = puzzle.set.shapes[move.index].handed ? _("Turn, flip or move it.") : _("Turn it or move it.");
  return together(faultOf(puzzle, pieces, move.index), blockers === 1 ? _("Move one of the two.") : ways);
}

/** @type {(puzzle: Puzzle, hint: Hint) => string} */
export function describeHint(puzzle, { index, returned, slipped, sure, reason, choice, pieces }) {
  const { set } = puzzle;
  const gone = returned.filter((i) => i !== index);
  const [piece, others] = [theOf(set, index), namesOf(set, gone)];
  const { where } = placeOf(puzzle, pieces[index]);
  const removal = () => {
    if (gone.length > 1)
      return sure
        ? _("{others} were in the way, so they are back in the tray.", { others })
        : _("No way to finish was found with {others} there, so they are back in the tray.", { others });
    return sure
      ? _("{others} was in the way, so it is back in the tray.", { others })
      : _("No way to finish was found with {others} there, so it is back in the tray.", { others });
  };
  const cause = () => {
    if (slipped) return _("{piece} slips into its place.", { piece });
    if (pieces.every(({ at }) => at === "set")) return _("The last gap has the shape of {piece}.", { piece });
    if (reason) return together(reason, choice && _("That is one choice of several."));
    return _("{piece} goes {where}, which leaves room for all the other pieces.", { piece, where });
  };
  const sentences = [
    gone.length && removal(),
    returned.includes(index) && _("{piece} was in the way where it lay.", { piece }),
    cause(),
  ];
  return together(...sentences.map((words) => words && capital(words)));
}

/** The set pieces that keep a loose one from where it would go. @type {(puzzle: Puzzle, pieces: Piece[], index: number) => number[]} */
function blockersOf(puzzle, pieces, index) {
  const { shapes } = puzzle.set;
  const own = spotOf(shapes[index], pieces[index]);
  const wish = puzzle.outline.length ? wishOf(puzzle, index, pieces[index]) : own;
  const place = wish ?? (liesIn(own, puzzle.outline) && own);
  return inOrder(pieces, "set").filter((i) => place && clash(place, spotOf(shapes[i], pieces[i])));
}

/** Why a piece is loose. @type {(puzzle: Puzzle, pieces: Piece[], index: number) => string} */
function faultOf(puzzle, pieces, index) {
  const others = namesOf(puzzle.set, blockersOf(puzzle, pieces, index));
  if (others) return _("It overlaps {others}.", { others });
  const own = spotOf(puzzle.set.shapes[index], pieces[index]);
  return puzzle.outline.length && !liesIn(own, puzzle.outline)
    ? _("It sticks out.")
    : _("It does not fit there.");
}

/** A list of more than two would fill a small card. @type {(set: PieceSet, indices: number[]) => string} */
function namesOf(set, indices) {
  return indices.length > 2
    ? ngettext("{n} piece", "{n} pieces", indices.length, { n: counted(indices.length) })
    : listed(indices.map((i) => theOf(set, i)));
}

/** @param {Puzzle} puzzle @param {Pose} pose */
function placeOf(puzzle, { x, y }) {
  const { set, box } = puzzle;
  return {
    where: whereabouts(puzzle, [x, y]),
    across: measured(set, x - box.left),
    down: measured(set, y - box.top),
  };
}

/** By thirds of the figure's box. @type {(puzzle: Puzzle, point: Point) => string} */
function whereabouts({ box }, [x, y]) {
  const third = (/** @type {number} */ share) => (share < 1 / 3 ? 0 : share > 2 / 3 ? 2 : 1);
  return thirds()[third((y - box.top) / (box.bottom - box.top))][
    third((x - box.left) / (box.right - box.left))
  ];
}

/** In sides of the square piece, or else in the set's shortest side. @type {(set: PieceSet, length: number) => string} */
function measured({ shapes }, length) {
  const square = shapes.find(isSquare);
  const sides = (square ? [square] : shapes).flatMap(({ corners }) => sidesOf(corners));
  return number(Math.round((10 * length) / Math.min(...sides.map((side) => distance(...side)))) / 10);
}

/** @type {(shape: Shape) => boolean} */
const isSquare = ({ corners, period }) => corners.length === 4 && period === 90;

/** Which way a piece lies, by its longest side. @type {(set: PieceSet, shape: Shape, pose: Pose) => string} */
function bearing({ regular }, shape, pose) {
  const sides = sidesOf(shape.corners);
  const most = Math.max(...sides.map((side) => distance(...side)));
  const longest = sides.find((side) => distance(...side) > most - 1e-3) ?? sides[0];
  const own = headingOf(longest);
  const heading = pose.turn + (pose.flip ? -own : own);
  const steps = ((Math.round(heading / 45) % 8) + 8) % 8;
  const [inward, outward] = [compass()[(steps + 2) % 8], compass()[(steps + 6) % 8]];
  const tilt = Math.round(least(heading, 45));
  const degrees = Math.abs(tilt);
  const lie = () => {
    if (isSquare(shape)) return steps % 2 ? _("It is on its corner.") : _("It is on its side.");
    if (shape.corners.length === 3 && !shape.handed && regular)
      return _("It is pointing {way}.", { way: inward });
    if (shape.period > 180) return _("Its longest side faces {way}.", { way: outward });
    return [
      _("Its long sides are level."),
      _("Its long sides fall."),
      _("Its long sides are upright."),
      _("Its long sides rise."),
    ][steps % 4];
  };
  return together(
    lie(),
    tilt &&
      (tilt > 0
        ? _("It is tilted {degrees}° right.", { degrees })
        : _("It is tilted {degrees}° left.", { degrees })),
    pose.flip && _("It is flipped."),
  );
}

/** Whether two sides share a stretch. @type {(one: Side, other: Side) => boolean} */
function flush(one, other) {
  const shared = [...one.filter((p) => liesOn(p, other)), ...other.filter((p) => liesOn(p, one))];
  return shared.some((p) => distance(p, middleOf(shared)) > 0.01);
}
