// The game's half of hints.py. It reads a pack of one figure, and plays it knowing only the first answer.

import { readFileSync } from "node:fs";
import { hintFor } from "../src/tansmith/web/rules/hints.js";
import { inTray } from "../src/tansmith/web/rules/pieces.js";
import { figureOf, posesOf, puzzleOf } from "../src/tansmith/web/rules/puzzle.js";
import { setOf } from "../src/tansmith/web/rules/sets.js";
import { seeded } from "../tests/web/game/helpers.js";

const pack = JSON.parse(readFileSync(0, "utf8"));
const figure = { ...pack.figures[0], set: { name: pack.set, pieces: pack.pieces } };
const [set, random] = [setOf(figure.set), seeded(2)];
const puzzle = puzzleOf(figureOf(posesOf(figure), "", set));
const milliseconds = () => (process.cpuUsage().user + process.cpuUsage().system) / 1000;
const [counts, times] = [{ listed: 0, kept: 0 }, []];

for (let number = 1; number < figure.answers.length; number++) {
  const poses = posesOf(figure, number);
  const laid = random.shuffled([...poses.keys()]).slice(0, 1 + (number % 8));
  const pieces = inTray(set).map((piece, i) => (laid.includes(i) ? poses[i] : piece));
  // A graded puzzle is never searched, and a copy has no memory of the last search.
  counts.listed += !hintFor({ ...puzzle, graded: true }, pieces).returned.length;
  const start = milliseconds();
  counts.kept += !hintFor({ ...puzzle }, pieces).returned.length;
  times.push(milliseconds() - start);
}
times.sort((a, b) => a - b);
console.log(JSON.stringify({ ...counts, median: times[times.length >> 1], longest: times.at(-1) }));
