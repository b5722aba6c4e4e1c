import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { Store } from "../../../src/tansmith/web/saving/store.js";
import { Collection } from "../../../src/tansmith/web/studio/collection.js";
import { packIn, packText } from "../../../src/tansmith/web/studio/pack-file.js";

const read = (path) => readFileSync(new URL(path, import.meta.url), "utf8");
const TEXT = read("../../packs/version-1.json");
const SAMPLES = JSON.parse(TEXT).figures;
const named = (...names) => names.map((name) => ({ ...SAMPLES[0], name }));
const namesIn = (collection, id) => collection.contents(id).figures.map((figure) => figure.name);

class Device extends Map {
  full = false;
  notices = [];
  get length() {
    return this.size;
  }
  key = (i) => [...this.keys()][i];
  getItem = (key) => this.get(key) ?? null;
  removeItem = (key) => this.delete(key);
  setItem(key, text) {
    if (this.full) throw new DOMException("full", "QuotaExceededError");
    this.set(key, text);
  }
  tab = () =>
    new Collection(
      new Store(
        () => this,
        (notice) => this.notices.push(notice),
      ),
    );
}

function started(...names) {
  const device = new Device();
  const tab = device.tab();
  const id = tab.create("Pets");
  tab.add(id, named(...names));
  return { device, tab, id };
}

test("names, order and undoing last through a reload", () => {
  const { device, tab, id } = started("a", "b", "c");
  const [a, b, c] = tab.items(id);
  tab.move(c.key, 0);
  tab.amend(a.key, { name: "z" });
  const undo = tab.remove(b.key);
  assert.deepEqual(namesIn(device.tab(), id), ["c", "z"]);
  undo();
  const restore = tab.delete(id);
  assert.equal(device.size, 0);
  restore();
  assert.deepEqual(device.tab().packs(), [{ id, name: "Pets", count: 3 }]);
  assert.deepEqual(namesIn(device.tab(), id), ["c", "z", "b"]);
});

test("two tabs keep each other's work, even across a deletion", () => {
  const { device, tab, id } = started("a", "b");
  const [other, [a, b]] = [device.tab(), tab.items(id)];
  other.add(id, named("c"));
  other.amend(b.key, { name: "B" });
  tab.move(a.key, 1);
  assert.deepEqual(namesIn(other, id), ["B", "a", "c"]);
  other.delete(id);
  tab.add(id, named("late"));
  assert.deepEqual(other.packs(), [{ id, name: "Recovered figures", count: 1 }]);
});

test("with storage full, old figures stay saved and new ones stay in the page", () => {
  const { device, tab, id } = started("a");
  assert.equal(tab.atRisk, false);
  device.full = true;
  tab.add(id, named("b"));
  assert.deepEqual([tab.atRisk, namesIn(tab, id), namesIn(device.tab(), id)], [true, ["a", "b"], ["a"]]);
});

test("a damaged figure is set aside, and costs no other", () => {
  const { device, tab, id } = started("a", "b");
  const key = `tansmith/${tab.items(id)[0].key}`;
  const damaged = device.get(key).replace('"answers":[[', '"answers":[[0,');
  device.set(key, damaged);
  assert.deepEqual(namesIn(device.tab(), id), ["b"]);
  assert.ok([...device.values()].includes(damaged));
  assert.match(device.notices[0], /damaged/);
});

test("storage of version 1 still opens", () => {
  const device = new Device();
  for (const [key, record] of Object.entries(JSON.parse(read("version-1.json")).storage)) {
    device.set(key, JSON.stringify(record));
  }
  const [{ id, name }] = device.tab().packs();
  assert.deepEqual([name, namesIn(device.tab(), id)], ["Pets", ["Кошка"]]);
});

test("a pack file comes back whole, however an editor saved it", async () => {
  const text = packText({ name: "=1+1", figures: SAMPLES });
  const saved = [text, `\ufeff${text.replaceAll("\n", "\r\n")}`, Buffer.from(`\ufeff${text}`, "utf16le")];
  for (const content of saved) {
    assert.deepEqual(await packIn(new File([content], "a.json")), { name: "=1+1", figures: SAMPLES });
  }
});

test("a bad pack file is refused with its cause", async () => {
  const changed = (changes) => JSON.stringify({ ...JSON.parse(TEXT), ...changes });
  const piled = { ...SAMPLES[0], placements: SAMPLES[0].placements.map(([kind]) => [kind, 0, 0, 0, 0]) };
  for (const [content, cause] of [
    ["", /empty/],
    [TEXT.slice(0, 500), /only part/],
    ["null", /not a pack file/],
    [changed({ version: 2 }), /newer/],
    [changed({ set: "other" }), /another set/],
    [changed({ figures: [SAMPLES[0], piled] }), /figure 2: .*do not fit/],
    [changed({ figures: [null] }), /figure 1: .*damaged/],
    [changed({ figures: [{ ...SAMPLES[0], grade: { difficulty: "hard" } }] }), /grade/],
  ]) {
    await assert.rejects(packIn(new File([content], "a.json")), cause);
  }
});
