// The figure, the moves and the hints in words, for play without sight.

import {
  areaOf,
  distance,
  headingOf,
  inside,
  least,
  liesOn,
  middleOf,
  overlap,
  sidesOf,
} from "./geometry.js";
import { coincide, cornersOf, PARALLELOGRAM, SHAPES } from "./pieces.js";
import { freeSpots } from "./snapping.js";

/** @import { Point, Side } from "./geometry.js" */
/** @import { Game, Move } from "./game.js" */
/** @import { Hint } from "./hints.js" */
/** @import { Piece } from "./pieces.js" */
/** @import { Puzzle } from "./puzzle.js" */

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
const COUNTS = ["no", "one", "two", "three", "four", "five", "six"];
const ORDINALS = ["first ", "second ", "", "first ", "second ", "", ""];

/** @type {(count: number, noun: string) => string} */
export const plural = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;
/** @type {(words: string) => string} */
export const capital = (words) => words.replace(/^./u, (letter) => letter.toUpperCase());
/** @type {(index: number) => string} */
export const nameOf = (index) => `${ORDINALS[index]}${SHAPES[index].noun}`;
/** @type {(items: string[]) => string} */
const listOf = (items) =>
  items.length > 1 ? `${items.slice(0, -1).join(", ")} and ${items.at(-1)}` : items[0];
/** @type {(length: number) => number} */
const rounded = (length) => Math.round(length * 10) / 10;

/** @type {(milliseconds: number) => string} */
export function clockTime(milliseconds) {
  const all = Math.floor(milliseconds / 1000);
  const parts = [Math.floor(all / 3600), Math.floor(all / 60) % 60, all % 60].slice(all < 3600 ? 1 : 0);
  return parts.map((part, i) => String(part).padStart(i ? 2 : 1, "0")).join(":");
}

/** @type {(puzzle: Puzzle) => string} */
export function describeFigure(puzzle) {
  const { outline, box } = puzzle;
  if (!outline.length) return "A bare card. Lay the pieces as you like.";
  const parts = outline.filter((ring) => areaOf(ring) > 0).length;
  const features = [plural(outline.flat().length, "corner")];
  if (parts > 1) features.push(plural(parts, "part"));
  if (outline.length > parts) features.push(plural(outline.length - parts, "hole"));
  const sharp = outline.flatMap(sidesOf).flatMap((side, _, sides) => {
    const next = sides.find((other) => other[0] === side[1]);
    return next && least(headingOf(next) - headingOf(side)) > 100 ? [whereabouts(puzzle, side[1])] : [];
  });
  const size = `${rounded(box.right - box.left)} wide and ${rounded(box.bottom - box.top)} high`;
  const points = sharp.length ? ` It has sharp points ${listOf([...new Set(sharp)])}.` : "";
  return `${capital(puzzle.name || "figure")}: ${size}, in sides of the square piece, with ${listOf(features)}.${points}`;
}

/** Where a piece is and how it lies. @type {(puzzle: Puzzle, pieces: Piece[], index: number) => string} */
export function describePiece(puzzle, pieces, index) {
  const piece = pieces[index];
  if (piece.at === "tray") return `in the tray, ${bearing(index, piece)}`;
  const ring = cornersOf(index, piece);
  const across = `${rounded(piece.x - puzzle.box.left)} across and ${rounded(piece.y - puzzle.box.top)} down`;
  const place = `${whereabouts(puzzle, [piece.x, piece.y])}, ${across}, ${bearing(index, piece)}`;
  /** @type {(test: (ring: Point[]) => boolean) => string[]} */
  const others = (test) =>
    pieces.flatMap((other, i) =>
      i !== index && other.at === "set" && test(cornersOf(i, other)) ? [`the ${nameOf(i)}`] : [],
    );
  if (piece.at === "loose") {
    const under = others((other) => overlap(ring, other));
    const faults = under.length ? [`overlaps ${listOf(under)}`] : [];
    if (puzzle.outline.length && !inside(ring, puzzle.outline)) faults.push("sticks out of the figure");
    return `loose ${place}${faults.length ? `. It ${faults.join(" and ")}` : ""}`;
  }
  const walls = puzzle.outline.flatMap(sidesOf);
  const lined = sidesOf(ring).filter((side) => walls.some((wall) => flush(side, wall))).length;
  const beside = others((other) =>
    sidesOf(other).some((wall) => sidesOf(ring).some((side) => flush(side, wall))),
  );
  const edge = lined ? `, with ${plural(lined, "side")} along the outline` : "";
  return `set ${place}${edge}${beside.length ? `, beside ${listOf(beside)}` : ""}`;
}

/** Any move but a hint. @type {(puzzle: Puzzle, before: Game, move: Move, after: Game) => string} */
export function describeMove(puzzle, before, move, after) {
  const { pieces } = after;
  const about = (/** @type {number} */ i) => `${capital(nameOf(i))}: ${describePiece(puzzle, pieces, i)}.`;
  const changed = pieces.flatMap((piece, i) =>
    JSON.stringify(piece) === JSON.stringify(before.pieces[i]) ? [] : [i],
  );
  const count = (/** @type {Game} */ game) => game.pieces.filter((piece) => piece.at === "set").length;
  const tally = count(before) === count(after) ? [] : [`${count(after)} of 7 set.`];
  const news = [...changed.map(about), ...tally].join(" ");
  switch (move.type) {
    case "undo":
    case "redo":
      return before === after ? `Nothing to ${move.type}.` : `${capital(move.type)}ne. ${news}`;
    case "guides":
      return after.guides ? "Guides shown." : "Guides hidden.";
    case "clear":
      return "All the pieces are in the tray.";
    case "flip":
      return before === after ? "Only the parallelogram changes when it is flipped." : `Flipped. ${news}`;
    case "turn":
      return `Turned ${move.by > 0 ? "right" : "left"}. ${news}`;
    case "spot": {
      const spots = freeSpots(puzzle, pieces, move.index);
      const number = spots.findIndex((spot) => coincide(move.index, spot, pieces[move.index])) + 1;
      if (!spots.length) return `No spot is free for the ${nameOf(move.index)}.`;
      return `Spot ${number} of ${spots.length}. ${news || about(move.index)}`;
    }
    default:
      return news || ("index" in move ? about(move.index) : "");
  }
}

/** What to write on the card after a move that may puzzle a newcomer. It never reads the answers.
 * @type {(puzzle: Puzzle, move: Move, pieces: Piece[]) => string} */
export function adviceAfter(puzzle, move, pieces) {
  if (!puzzle.outline.length) return "";
  if (move.type === "clear") return "A fresh start. Undo brings the pieces back.";
  if (!("index" in move) || pieces[move.index].at !== "loose") return "";
  const ways = move.index === PARALLELOGRAM ? "Turn, flip or move it." : "Turn it or move it.";
  return `It ${inside(cornersOf(move.index, pieces[move.index]), puzzle.outline) ? "overlaps" : "sticks out"}. ${ways}`;
}

/** @type {(puzzle: Puzzle, hint: Hint) => string} */
export function describeHint(puzzle, { index, returned, reason, forced, pieces }) {
  const { noun } = SHAPES[index];
  const gone = returned.filter((i) => i !== index).map((i) => `the ${nameOf(i)}`);
  const said = [];
  if (gone.length) {
    const were = gone.length > 1 ? "were in the way, so they are" : "was in the way, so it is";
    // A list of more would fill a small card.
    const which = gone.length > 2 ? `${COUNTS[gone.length]} pieces` : listOf(gone);
    said.push(`${capital(which)} ${were} back in the tray.`);
  }
  if (returned.includes(index)) said.push(`The ${noun} was in the way where it lay.`);
  const where = whereabouts(puzzle, [pieces[index].x, pieces[index].y]);
  if (pieces.every((piece) => piece.at === "set")) said.push(`The last gap has the shape of the ${noun}.`);
  else if (reason) said.push(reason, ...(forced ? [] : ["That is one choice of several."]));
  else said.push(`The ${noun} goes ${where}, which leaves room for all the other pieces.`);
  return said.join(" ");
}

/** By thirds of the figure's box. @type {(puzzle: Puzzle, point: Point) => string} */
function whereabouts({ box }, [x, y]) {
  const [across, down] = [(x - box.left) / (box.right - box.left), (y - box.top) / (box.bottom - box.top)];
  const row = down < 1 / 3 ? "top" : down > 2 / 3 ? "bottom" : "";
  const column = across < 1 / 3 ? "left" : across > 2 / 3 ? "right" : "";
  if (row) return `at the ${row} ${column}`.trim();
  return column ? `on the ${column}` : "in the middle";
}

/** @type {(index: number, piece: Piece) => string} */
function bearing(index, { turn, flip }) {
  const steps = ((Math.round(turn / 45) % 8) + 8) % 8;
  const tilt = Math.round(least(turn, 45));
  const askew = tilt ? `, tilted ${Math.abs(tilt)}° ${tilt > 0 ? "right" : "left"}` : "";
  const { noun } = SHAPES[index];
  if (noun === "square") return `${steps % 2 ? "on its corner" : "on its side"}${askew}`;
  if (noun !== "parallelogram") return `pointing ${COMPASS[(steps + 2) % 8]}${askew}`;
  return `long sides ${["level", "falling", "upright", "rising"][steps % 4]}${askew}${flip ? ", flipped" : ""}`;
}

/** Whether two sides share a stretch. @type {(one: Side, other: Side) => boolean} */
function flush(one, other) {
  const shared = [...one.filter((p) => liesOn(p, other)), ...other.filter((p) => liesOn(p, one))];
  return shared.some((p) => distance(p, middleOf(shared)) > 0.01);
}
