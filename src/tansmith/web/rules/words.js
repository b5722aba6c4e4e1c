// The figure, the moves and the hints in words, for play without sight.

import { areaOf, bendsOf, distance, headingOf, least, liesOn, middleOf, sidesOf } from "./geometry.js";
import { guideFor } from "./hints.js";
import { capital, counted, listOf, nameOf, theOf } from "./names.js";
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

const COMPASS = [
  "right",
  "down and right",
  "down",
  "down and left",
  "left",
  "up and left",
  "up",
  "up and right",
];
const THIRDS = [
  ["at the top left", "at the top", "at the top right"],
  ["on the left", "in the middle", "on the right"],
  ["at the bottom left", "at the bottom", "at the bottom right"],
];

/** @type {(count: number, noun: string) => string} */
export const plural = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;
/** @type {(...sentences: (string | false | 0 | undefined)[]) => string} */
const together = (...sentences) => sentences.filter(Boolean).join(" ");

/** @type {(milliseconds: number) => string} */
export function clockTime(milliseconds) {
  const all = Math.floor(milliseconds / 1000);
  const parts = [Math.floor(all / 3600), Math.floor(all / 60) % 60, all % 60].slice(all < 3600 ? 1 : 0);
  return parts.map((part, i) => String(part).padStart(i ? 2 : 1, "0")).join(":");
}

/** @type {(puzzle: Puzzle) => string} */
export function describeFigure(puzzle) {
  const { set, outline, box } = puzzle;
  if (!outline.length) return "A bare card. Lay the pieces as you like.";
  const parts = outline.filter((ring) => areaOf(ring) > 0).length;
  const counts = [plural(outline.flat().length, "corner")];
  if (parts > 1) counts.push(plural(parts, "part"));
  if (outline.length > parts) counts.push(plural(outline.length - parts, "hole"));
  const sharp = outline.flatMap((ring) =>
    bendsOf(ring).flatMap((bend, i) => (bend > 100 ? [whereabouts(puzzle, ring[i])] : [])),
  );
  const [name, features, places] = [
    capital(puzzle.name || "figure"),
    listOf(counts),
    listOf([...new Set(sharp)]),
  ];
  const [width, height] = [measured(set, box.right - box.left), measured(set, box.bottom - box.top)];
  return together(
    set.shapes.some(isSquare)
      ? `${name}: ${width} wide and ${height} high, in sides of the square piece, with ${features}.`
      : `${name}: ${width} wide and ${height} high, in lengths of the shortest side of any piece, with ${features}.`,
    places && `It has sharp points ${places}.`,
  );
}

/** A piece's name, where it is and how it lies. @type {(puzzle: Puzzle, pieces: Piece[], index: number) => string} */
export function describePiece(puzzle, pieces, index) {
  const { set } = puzzle;
  const [piece, shape, name] = [pieces[index], set.shapes[index], capital(nameOf(set, index))];
  if (piece.at === "tray") return together(`${name}: in the tray.`, bearing(set, shape, piece));
  const { where, across, down } = placeOf(puzzle, piece);
  if (piece.at === "loose")
    return together(
      `${name}: loose ${where}, ${across} across and ${down} down.`,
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
  const neighbours = listOf([...pieces.keys()].filter(touches).map((i) => theOf(set, i)));
  return together(
    `${name}: set ${where}, ${across} across and ${down} down.`,
    bearing(set, shape, piece),
    lined === 1 ? "It has one side along the outline." : lined && `It has ${lined} sides along the outline.`,
    neighbours && `It is beside ${neighbours}.`,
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
      return i === only && "It is on its guide.";
    const { where, across, down } = placeOf(puzzle, spot);
    return together(
      `The guide for ${piece} is ${where}, ${across} across and ${down} down.`,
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
    count !== earlier && `${count} of ${total} set.`,
  );
  switch (move.type) {
    case "undo":
      return before === after ? "Nothing to undo." : together("Undone.", news);
    case "redo":
      return before === after ? "Nothing to redo." : together("Redone.", news);
    case "guides":
      return after.guides ? together("Guides shown.", describeGuides(puzzle, pieces)) : "Guides hidden.";
    case "clear":
      return "All the pieces are in the tray.";
    case "flip":
      return before === after ? "This piece is the same on both sides." : together("Flipped.", news);
    case "turn":
      return together(move.by > 0 ? "Turned right." : "Turned left.", news);
    case "spot": {
      const spots = freeSpots(puzzle, pieces, move.index);
      const number =
        spots.findIndex((spot) => coincide(set.shapes[move.index], spot, pieces[move.index])) + 1;
      const [piece, free] = [theOf(set, move.index), spots.length];
      return free ? together(`Spot ${number} of ${free}.`, news) : `No spot is free for ${piece}.`;
    }
    default:
      return news;
  }
}

/** What to write on the card after a move that may puzzle a newcomer. It never reads the answers.
 * @type {(puzzle: Puzzle, move: Move, pieces: Piece[]) => string} */
export function adviceAfter(puzzle, move, pieces) {
  if (!puzzle.outline.length) return "";
  if (move.type === "clear") return "A fresh start. Undo brings the pieces back.";
  if (!("index" in move) || pieces[move.index].at !== "loose") return "";
  const blockers = blockersOf(puzzle, pieces, move.index).length;
  const ways = puzzle.set.shapes[move.index].handed ? "Turn, flip or move it." : "Turn it or move it.";
  return together(faultOf(puzzle, pieces, move.index), blockers === 1 ? "Move one of the two." : ways);
}

/** @type {(puzzle: Puzzle, hint: Hint) => string} */
export function describeHint(puzzle, { index, returned, slipped, sure, reason, choice, pieces }) {
  const { set } = puzzle;
  const gone = returned.filter((i) => i !== index);
  const [piece, others] = [theOf(set, index), namesOf(set, gone)];
  const [Piece, Others] = [capital(piece), capital(others)];
  const { where } = placeOf(puzzle, pieces[index]);
  const removal = () => {
    if (gone.length > 1)
      return sure
        ? `${Others} were in the way, so they are back in the tray.`
        : `No way to finish was found with ${others} there, so they are back in the tray.`;
    return sure
      ? `${Others} was in the way, so it is back in the tray.`
      : `No way to finish was found with ${others} there, so it is back in the tray.`;
  };
  const cause = () => {
    if (slipped) return `${Piece} slips into its place.`;
    if (pieces.every(({ at }) => at === "set")) return `The last gap has the shape of ${piece}.`;
    if (reason) return together(reason, choice && "That is one choice of several.");
    return `${Piece} goes ${where}, which leaves room for all the other pieces.`;
  };
  return together(
    gone.length && removal(),
    returned.includes(index) && `${Piece} was in the way where it lay.`,
    cause(),
  );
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
  if (others) return `It overlaps ${others}.`;
  const own = spotOf(puzzle.set.shapes[index], pieces[index]);
  return puzzle.outline.length && !liesIn(own, puzzle.outline) ? "It sticks out." : "It does not fit there.";
}

/** A list of more than two would fill a small card. @type {(set: PieceSet, indices: number[]) => string} */
function namesOf(set, indices) {
  const count = counted(indices.length);
  return indices.length > 2 ? `${count} pieces` : listOf(indices.map((i) => theOf(set, i)));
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
  return THIRDS[third((y - box.top) / (box.bottom - box.top))][
    third((x - box.left) / (box.right - box.left))
  ];
}

/** In sides of the square piece, or else in the set's shortest side. @type {(set: PieceSet, length: number) => number} */
function measured({ shapes }, length) {
  const square = shapes.find(isSquare);
  const sides = (square ? [square] : shapes).flatMap(({ corners }) => sidesOf(corners));
  return Math.round((10 * length) / Math.min(...sides.map((side) => distance(...side)))) / 10;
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
  const [inward, outward] = [COMPASS[(steps + 2) % 8], COMPASS[(steps + 6) % 8]];
  const tilt = Math.round(least(heading, 45));
  const degrees = Math.abs(tilt);
  const lie = () => {
    if (isSquare(shape)) return steps % 2 ? "It is on its corner." : "It is on its side.";
    if (shape.corners.length === 3 && !shape.handed && regular) return `It is pointing ${inward}.`;
    if (shape.period > 180) return `Its longest side faces ${outward}.`;
    return [
      "Its long sides are level.",
      "Its long sides fall.",
      "Its long sides are upright.",
      "Its long sides rise.",
    ][steps % 4];
  };
  return together(
    lie(),
    tilt && (tilt > 0 ? `It is tilted ${degrees}° right.` : `It is tilted ${degrees}° left.`),
    pose.flip && "It is flipped.",
  );
}

/** Whether two sides share a stretch. @type {(one: Side, other: Side) => boolean} */
function flush(one, other) {
  const shared = [...one.filter((p) => liesOn(p, other)), ...other.filter((p) => liesOn(p, one))];
  return shared.some((p) => distance(p, middleOf(shared)) > 0.01);
}
