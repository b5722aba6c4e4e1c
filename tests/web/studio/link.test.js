import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { distance, turned } from "../../../src/tansmith/web/rules/geometry.js";
import { setRings } from "../../../src/tansmith/web/rules/pieces.js";
import { figureOf, posesOf } from "../../../src/tansmith/web/rules/puzzle.js";
import { setOf } from "../../../src/tansmith/web/rules/sets.js";
import { figureIn, fragmentOf, inCorner } from "../../../src/tansmith/web/studio/link.js";

const read = (path) => JSON.parse(readFileSync(new URL(path, import.meta.url)));
const SAMPLES = read("../../packs/version-1.json").figures;
const corners = (figure) => setRings(setOf(figure.set), inCorner(setOf(figure.set), posesOf(figure))).flat();

function assertSame(one, other) {
  const [ours, theirs] = [corners(one), corners(other)];
  const worst = Math.max(...ours.map((corner, i) => distance(corner, theirs[i])));
  assert.ok(worst < 5e-5, `a corner moved by ${worst}`); // half the solver's tolerance
}

test("a link gives back the figure at any angle, and a plain one is short", () => {
  for (const sample of SAMPLES) {
    assert.ok(fragmentOf({ ...sample, name: "" }).length < 50);
    for (let angle = 0; angle < 360; angle += 7.4999) {
      const poses = posesOf(sample).map((pose) => {
        const [x, y] = turned([pose.x + 100, pose.y], angle);
        return { ...pose, x, y, turn: pose.turn + angle };
      });
      const figure = figureOf(poses);
      assertSame(figureIn(fragmentOf(figure)), figure);
    }
  }
});

test("pieces that lie apart, each at its own angle, are kept", () => {
  const poses = posesOf(SAMPLES[0]).map((_, i) => ({
    x: 4.1 * i,
    y: -i,
    turn: 17.3 * i,
    flip: i === 6,
    at: "set",
  }));
  assertSame(figureIn(fragmentOf(figureOf(poses))), figureOf(poses));
});

test("any name comes back, in a link of letters and digits", () => {
  for (const name of ["", "<script>alert(1)</script>", "=1+1", "Кошка 🐈 / 100%"]) {
    const fragment = fragmentOf({ ...SAMPLES[0], name });
    assert.match(fragment, /^share\/1\/[0-9A-Za-z]+$/);
    assert.equal(figureIn(fragment).name, name);
    assert.equal(figureIn(`${fragment}).`).name, name);
  }
});

test("every cut and every changed letter is noticed", () => {
  const fragment = fragmentOf(SAMPLES[0]);
  for (let i = "share/1/".length; i < fragment.length; i++) {
    const changed = fragment.slice(0, i) + (fragment[i] === "a" ? "b" : "a") + fragment.slice(i + 1);
    for (const damaged of [fragment.slice(0, i), changed])
      assert.throws(() => figureIn(damaged), /link is damaged/);
  }
  for (const odd of ["share", "share/1/0", "share/0/abc", "share/1/%3C"])
    assert.throws(() => figureIn(odd), /damaged/);
  assert.throws(() => figureIn("share/3/abc"), /newer Tansmith/);
});

test("links of versions 1 and 2 still open", () => {
  for (const { fragment, ...figure } of [1, 2].flatMap((n) => read(`version-${n}.json`).links)) {
    assertSame(figureIn(fragment), figure);
    assert.equal(figureIn(fragment).name, figure.name);
  }
});
