import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { History } from "../../../src/tansmith/web/saving/history.js";
import { Store } from "../../../src/tansmith/web/saving/store.js";
import { Collection } from "../../../src/tansmith/web/studio/collection.js";
import { packIn, packText } from "../../../src/tansmith/web/studio/pack-file.js";
import { seeded } from "../game/helpers.js";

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
  store = () =>
    new Store(
      () => this,
      (notice) => this.notices.push(notice),
    );
  tab = () => new Collection(this.store());
  /** Does something in a new tab, as a step. */
  step(work, kind) {
    const store = this.store();
    new History(store).record("A step", () => work(new Collection(store), store), kind);
  }
  history = () => new History(this.store());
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
  device.step((tab) => tab.remove(b.key));
  assert.deepEqual(namesIn(device.tab(), id), ["c", "z"]);
  device.step((tab) => tab.delete(id));
  assert.deepEqual(device.tab().packs(), []);
  for (const way of ["undo", "undo", "redo", "undo"]) device.history().go(way);
  assert.deepEqual(device.tab().packs(), [{ id, name: "Pets", count: 3 }]);
  assert.deepEqual(namesIn(device.tab(), id), ["c", "z", "b"]);
});

test("random steps undo and redo through every state, in order", () => {
  const { device, id } = started("a", "b", "c");
  const random = seeded(3);
  const state = () => JSON.stringify([device.tab().packs(), device.tab().items(id)], sorted);
  const sorted = (_, value) =>
    value?.constructor === Object ? Object.fromEntries(Object.entries(value).sort()) : value;
  const states = [state()];
  for (let n = 0; n < 16; n++) {
    device.step((tab) => {
      const key = random.pick(tab.items(id))?.key;
      const deeds = [() => tab.remove(key), () => tab.move(key, 0), () => tab.amend(key, { name: `${n}` })];
      if (!key || random() < 0.3) tab.add(id, named(`new ${n}`));
      else random.pick(random() < 0.1 ? [() => tab.delete(id)] : deeds)();
    });
    if (state() !== states.at(-1)) states.push(state());
  }
  for (const [way, order] of [
    ["undo", states.toReversed()],
    ["redo", states],
  ]) {
    for (const expected of order.slice(1)) {
      device.history().go(way);
      assert.equal(state(), expected);
    }
    assert.equal(device.history().go(way), undefined);
  }
});

test("what was undone, or done long ago, stays within reach, however many small moves follow", () => {
  const { device, tab, id } = started("a", "b");
  device.step((one) => one.remove(tab.items(id)[0].key));
  device.step((one) => one.add(id, named("c")));
  device.history().go("undo");
  for (let n = 0; n < 110; n++)
    device.step((_, store) => store.write("studio/draft", { n }), { slight: true });
  const steps = device.history().steps();
  assert.deepEqual([steps.length, device.history().next().redo], [102, undefined]);
  for (const step of steps.slice(0, 2)) device.history().revisit(step, "Again");
  assert.deepEqual(namesIn(device.tab(), id), ["a", "b", "c"]);
});

test("a design that is brought back out of its turn comes with its own set", () => {
  const device = new Device();
  for (const draft of [{ pieces: [1] }, { pieces: [2] }, { pieces: [3, 4], set: "other" }]) {
    device.step((_, store) => store.write("studio/draft", draft));
  }
  device.history().revisit(device.history().steps()[1], "Took back");
  assert.deepEqual(device.store().read("studio/draft"), { pieces: [1] });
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
  device.history().go("undo");
  assert.equal(device.tab().packs()[0].name, "New pack");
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
    [changed({ set: "other", pieces: [{ name: "a" }] }), /set is damaged/],
    [changed({ figures: [SAMPLES[0], piled] }), /figure 2: .*do not fit/],
    [changed({ figures: [null] }), /figure 1: .*damaged/],
    [changed({ figures: [{ ...SAMPLES[0], grade: { difficulty: "hard" } }] }), /grade/],
  ]) {
    await assert.rejects(packIn(new File([content], "a.json")), cause);
  }
});

test("a pack of another set keeps it through a file and the device, and takes no other set's figure", async () => {
  const text = readFileSync(new URL("../../../src/tansmith/data/shelves/t-puzzle.json", import.meta.url));
  const { figures } = await packIn(new File([text], "t.json"));
  const collection = new Collection(
    new Store(
      () => null,
      () => {},
    ),
  );
  const id = collection.create("T");
  collection.add(id, figures);
  const { set, pieces } = JSON.parse(packText(collection.contents(id)));
  assert.deepEqual([set, pieces], ["t-puzzle", JSON.parse(text).pieces]);
  const tangram = JSON.parse(readFileSync(new URL("../../packs/version-1.json", import.meta.url))).figures;
  assert.throws(() => collection.add(id, tangram), /one set of pieces only/);
  assert.equal(collection.items(id).length, 10);
});
