import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import test from "node:test";
import { dateOf, streakOf } from "../../../src/tansmith/web/rules/calendar.js";
import { newGame } from "../../../src/tansmith/web/rules/game.js";
import { NOTICES } from "../../../src/tansmith/web/saving/store.js";
import { Disk, tab } from "./disk.js";

const attempt = (rest = {}) => ({ ...newGame(), round: 0, frame: "f", time: 5000, saved: 1, ...rest });

test("two tabs keep each other's stars and best times", () => {
  const one = tab();
  const two = tab(one.disk);
  one.save("cat", attempt(), true);
  two.save("dog", attempt(), true);
  two.save("cat", attempt({ helped: true, time: 10 }), false);
  two.save("cat", attempt({ helped: true, time: 20 }), true);
  assert.deepEqual([one.of("cat").star, one.of("cat").best, one.of("dog").star], [true, 5000, true]);
});

test("help in one tab costs the star in another, until a new round", () => {
  const one = tab();
  one.save("cat", attempt({ helped: true }), false);
  assert.equal(tab(one.disk).save("cat", attempt(), true).star, false);
  const again = one.save("cat", attempt({ round: 1, time: 9000 }), true);
  assert.deepEqual([again.star, again.best], [true, 9000]);
  assert.equal(one.save("cat", attempt({ round: 2, time: 7000 }), true).best, 7000);
});

test("a tab left open from an earlier round cannot use a later round's hints for a star", () => {
  const one = tab();
  one.save("cat", attempt({ round: 1, helped: true }), false);
  assert.equal(tab(one.disk).save("cat", attempt(), true).star, false);
});

test("damaged data is set aside, and the rest is kept", () => {
  for (const damage of ["{broken", "null", '{"version":1,"star":"yes"}', ""]) {
    const progress = tab();
    progress.save("dog", attempt(), true);
    progress.disk.setItem("tansmith/figure/cat", damage);
    progress.save("cat", attempt(), true);
    assert.ok(
      [...progress.disk.items].some(
        ([key, value]) => key.startsWith("tansmith-damaged/") && value === damage,
      ),
    );
    assert.deepEqual(progress.notices, [NOTICES.damaged]);
    assert.ok(tab(progress.disk).of("cat").star && tab(progress.disk).of("dog").star);
  }
});

test("data that cannot be set aside, or is of a later version, is left alone", () => {
  for (const [text, notice] of [
    ["{broken", NOTICES.damaged],
    ['{"version":2}', NOTICES.newer],
  ]) {
    const progress = tab();
    progress.disk.setItem("tansmith/figure/cat", text);
    progress.disk.full = true;
    progress.of("cat");
    progress.save("cat", attempt(), true);
    progress.disk.full = false;
    progress.save("cat", attempt(), true);
    assert.equal(progress.disk.getItem("tansmith/figure/cat"), text);
    assert.deepEqual([progress.notices, progress.of("cat").star], [[notice], true]);
  }
});

test("with full or blocked storage there is one notice, and progress can still be exported", async () => {
  const full = tab(Object.assign(new Disk(), { full: true }));
  const blocked = tab(null, () => assert.fail("blocked"));
  for (const [progress, notice] of [
    [full, NOTICES.full],
    [blocked, NOTICES.blocked],
  ]) {
    progress.save("cat", attempt(), false);
    progress.save("cat", attempt(), true);
    assert.deepEqual(progress.notices, [notice]);
    const other = tab();
    await other.import(progress.exported());
    assert.ok(other.of("cat").star);
  }
});

test("what could not be saved is saved once there is room", () => {
  const progress = tab(Object.assign(new Disk(), { full: true }));
  progress.save("cat", attempt(), true);
  progress.disk.full = false;
  progress.save("dog", attempt(), false);
  assert.ok(tab(progress.disk).of("cat").star);
});

test("what waited for room does not erase a star that another tab has saved meanwhile", () => {
  for (const next of ["cat", "dog"]) {
    const one = tab(Object.assign(new Disk(), { full: true }));
    one.save("cat", attempt(), false);
    one.disk.full = false;
    tab(one.disk).save("cat", attempt(), true);
    one.save(next, attempt(), false);
    assert.ok(tab(one.disk).of("cat").star);
  }
});

test("a version 1 file imports, and adds to what is there", async () => {
  const text = readFileSync(new URL("progress-version-1.json", import.meta.url), "utf8");
  const progress = tab();
  progress.save("mine", attempt(), true);
  assert.equal((await progress.import(`\ufeff${text.replaceAll("\n", "\r\n")}`)).figures, 2);
  assert.deepEqual([progress.of("8a2add60c2e5e224").best, progress.of("mine").star], [61000, true]);
  assert.equal(progress.of("8b38f76e6d013336").attempt.helped, true);
  assert.deepEqual(
    progress.days().map(({ day }) => dateOf(day)),
    ["2028-02-29"],
  );
});

test("a bad file changes nothing", async () => {
  const source = tab();
  source.save("cat", attempt(), true);
  const good = JSON.parse(source.exported());
  const changes = [
    { version: 3 },
    { settings: { clock: "yes" } },
    { studio: { "studio/pack/a": null } },
    { studio: { settings: {} } },
    { format: "other" },
    { figures: { ...good.figures, dog: 1 } },
    { figures: null },
    { figures: 3 },
    { days: [{}] },
  ];
  for (const text of [
    "",
    "null",
    source.exported().slice(0, -9),
    ...changes.map((change) => JSON.stringify({ ...good, ...change })),
  ]) {
    const progress = tab();
    await assert.rejects(progress.import(text), /progress file/);
    assert.equal(progress.disk.length, 0);
  }
});

/** From a local time with its offset, such as 2028-02-29T23:30-08:00. */
function at(stamp) {
  const time = Date.parse(stamp);
  return {
    day: Date.parse(stamp.slice(0, 10)) / 864e5,
    time,
    zone: (Date.parse(`${stamp.slice(0, 16)}Z`) - time) / 6e4,
  };
}

for (const [what, expected, ...stamps] of [
  ["a leap day", 3, "2028-02-28T09:00Z", "2028-02-29T09:00Z", "2028-03-01T09:00Z", "2028-03-01T10:00Z"],
  ["a missed leap day", 1, "2028-02-28T23:00Z", "2028-03-01T01:00Z", "2028-03-01T10:00Z"],
  ["a year with none", 2, "2027-02-28T09:00Z", "2027-03-01T09:00Z", "2027-03-02T23:59Z"],
  ["the new year", 2, "2026-12-31T23:59Z", "2027-01-01T00:01Z", "2027-01-01T00:02Z"],
  ["a clock change", 2, "2027-10-30T00:01+01:00", "2027-10-31T23:59+00:00", "2027-11-01T09:00Z"],
  ["a day missed as the clocks change", 0, "2027-03-27T12:00Z", "2027-03-29T00:30+01:00"],
  [
    "a flight that skips a date",
    2,
    "2027-05-01T21:00-07:00",
    "2027-05-03T08:00+10:00",
    "2027-05-03T09:00+10:00",
  ],
  [
    "that flight, and playing only in the evening",
    2,
    "2027-05-01T21:00-07:00",
    "2027-05-03T21:00+10:00",
    "2027-05-03T22:00+10:00",
  ],
  ["a night flight to Sydney", 2, "2027-03-03T12:00Z", "2027-03-05T11:05+11:00", "2027-03-05T11:06+11:00"],
  ["a day missed after a short flight", 0, "2027-03-03T12:00Z", "2027-03-05T11:05+02:00"],
  ["a long flight, and then a day missed", 0, "2027-05-01T21:00-07:00", "2027-05-04T20:00+10:00"],
  [
    "a flight into yesterday",
    2,
    "2027-05-01T09:00+12:00",
    "2027-05-02T09:00+12:00",
    "2027-05-01T22:00-10:00",
  ],
]) {
  test(`the streak over ${what}`, () =>
    assert.equal(streakOf(stamps.slice(0, -1).map(at), at(stamps.at(-1))), expected));
}
