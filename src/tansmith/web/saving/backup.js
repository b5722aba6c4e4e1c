// The progress file, which holds all that the device keeps. An import only adds, and can be undone.

import { _ } from "../language.js";
import { isBegun } from "./attempts.js";
import { History } from "./history.js";
import { jsonIn } from "./json-file.js";
import { isFinish, isList, isPosition, isStanding, Progress } from "./progress.js";
import { isSettings } from "./settings.js";

/** @import { Store } from "./store.js" */

const FORMAT = "tansmith-progress";
const VERSION = 2; // 1 had no settings and no studio, and only boards of seven pieces
const MOST_BYTES = 100e6;
const LAST_IMPORT = "import";
const DRAFT = "studio/draft";
/** The studio checks each figure when it reads it. @type {[RegExp, (record: any) => boolean][]} */
const STUDIO = [
  [/^studio\/pack\/[^/]+$/, ({ name }) => typeof name === "string"],
  [/^studio\/pack\/[^/]+\/[^/]+$/, ({ order, figure }) => Number.isFinite(order) && isTable(figure)],
  [/^studio\/favourite\/[^/]+$/, ({ figure }) => isTable(figure)],
  [/^studio\/set\/./, ({ set }) => isTable(set)],
  [/^studio\/draft$/, ({ pieces }) => isPosition(pieces)],
];

/** @param {Store} store */
export function exported(store) {
  const progress = new Progress(store);
  const figures = Object.fromEntries(progress.ids().map((id) => [id, progress.of(id)]));
  const studio = store.keys("studio/").flatMap((key) => {
    const record = testOf(key) && store.read(key, testOf(key));
    return record ? [[key, record]] : [];
  });
  return JSON.stringify({
    format: FORMAT,
    version: VERSION,
    figures,
    days: progress.days(),
    settings: store.read("settings", isSettings) ?? {},
    studio: Object.fromEntries(studio),
  });
}

/** Adds a file to what is on the device, or throws and changes nothing.
 * @param {Store} store @param {Blob} file
 * @returns {Promise<{figures: number, packs: number, differing: number, changed: boolean, saved: boolean}>} */
export async function importFile(store, file) {
  const { figures, days, settings, studio } = await contentsOf(file);
  const progress = new Progress(store);
  /** @type {{key: string, whole: object}[]} */
  const differing = [];
  const changes = store.changesBy(() => {
    for (const [id, standing] of figures) progress.add(id, standing);
    for (const finish of days) progress.finishDay(finish);
    if (Object.keys(settings).length)
      store.write("settings", { ...store.read("settings", isSettings), ...settings });
    for (const [key, record] of studio) {
      const here = store.read(key, testOf(key));
      if (!here || (key === DRAFT && !isBegun(here.pieces))) store.write(key, record);
      else if (markOf(here) !== markOf(record)) differing.push({ key, whole: record });
    }
  });
  if (differing.length) new History(store).offer(_("Imported other versions of your work."), differing);
  if (changes.length) {
    const undos = changes.map(({ key, before, after }) => ({ key, before, mark: markOf(after) }));
    store.write(LAST_IMPORT, { undos });
  }
  return {
    figures: figures.length,
    packs: studio.filter(([key]) => STUDIO[0][0].test(key)).length,
    differing: differing.length,
    changed: changes.length > 0,
    saved: !store.hasUnsaved(),
  };
}

/** @param {Store} store */
export const canUndoImport = (store) => undosIn(store).length > 0;

/** Takes back the last import, but not from a record that has been worked on since.
 * @param {Store} store @returns {boolean} whether all of it was taken back */
export function undoImport(store) {
  const undos = undosIn(store);
  const untouched = undos.filter(({ key, mark }) => markOf(store.read(key)) === mark);
  store.remove(LAST_IMPORT);
  for (const { key, before } of untouched) store.put(key, before);
  return untouched.length === undos.length;
}

/** @type {(store: Store) => {key: string, before: object | null, mark: number}[]} */
const undosIn = (store) =>
  store.read(LAST_IMPORT, ({ undos }) => isList(undos, ({ key }) => typeof key === "string"))?.undos ?? [];

/** @param {Blob} blob */
async function contentsOf(blob) {
  if (blob.size > MOST_BYTES) throw new Error(_("That file is past the limit of 100 MB."));
  const file = await jsonIn(blob).catch(() => {
    throw new Error(_("That is not a progress file, or not a whole one."));
  });
  if (file?.format !== FORMAT) throw new Error(_("That is not a Tansmith progress file."));
  if (file.version > VERSION) throw new Error(_("That progress file is from a newer Tansmith."));
  const { version, figures, days, settings = {}, studio = {} } = file;
  const whole =
    [1, VERSION].includes(version) &&
    [figures, settings, studio].every(isTable) &&
    Object.values(figures).every(isStanding) &&
    isList(days, isFinish) &&
    isSettings(settings) &&
    Object.entries(studio).every(([key, record]) => isTable(record) && testOf(key)?.(record));
  if (!whole) throw new Error(_("That progress file is damaged."));
  return { figures: Object.entries(figures), days, settings, studio: Object.entries(studio) };
}

/** @param {string} key */
const testOf = (key) => STUDIO.find(([pattern]) => pattern.test(key))?.[1];

/** @param {unknown} value */
const isTable = (value) => value instanceof Object && !Array.isArray(value);

/** A short mark of a record, which merely looking at a figure does not change. @param {object | null} record */
function markOf(record) {
  const text = JSON.stringify(record, (name, value) => (name === "time" ? undefined : value));
  return [...text].reduce((hash, letter) => (Math.imul(hash, 31) + letter.charCodeAt(0)) | 0, 0);
}
