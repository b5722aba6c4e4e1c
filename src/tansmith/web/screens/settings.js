import { changeSettings, progress, settings } from "../device.js";
import { dateOf, today } from "../rules/calendar.js";
import { capital, plural } from "../rules/words.js";
import { openDialog } from "../ui/dialog.js";
import { button, h } from "../ui/dom.js";
import { download } from "../ui/files.js";
import { BOXED, picture } from "../ui/pictures.js";
import { sound } from "../ui/sound.js";

const THEMES = ["workshop", "paintbox", "harbour", "contrast"];
const LIGHTS = ["auto", "light", "dark"];
const MOST_BYTES = 100e6;

export function open() {
  const swatch = (/** @type {string} */ theme) =>
    h("span", { class: "swatch", "data-theme": theme }, picture([], BOXED));
  const outcome = h("p", { class: "outcome", role: "status" });
  const file = h("input", {
    type: "file",
    accept: ".json,application/json",
    hidden: true,
    "aria-label": "Progress file",
    onchange: importFile,
  });
  openDialog(
    "Settings",
    choices("Colours", "theme", THEMES, swatch),
    choices("Light or dark", "light", LIGHTS),
    toggle("Sound", "sound"),
    toggle("Show the clock", "clock"),
    h("h3", {}, "Progress"),
    h("p", {}, "It is saved on this device only. Importing a file adds to what is here."),
    h(
      "div",
      { class: "row" },
      button("Export progress", "save", exportFile),
      button("Import progress", "open", () => file.click()),
      file,
    ),
    outcome,
  );

  function exportFile() {
    download(
      `tansmith-progress-${dateOf(today().day)}.json`,
      new Blob([progress.exported()], { type: "application/json" }),
    );
  }

  async function importFile() {
    const chosen = file.files?.[0];
    if (!chosen) return;
    try {
      if (chosen.size > MOST_BYTES) throw new Error("That file is past the limit of 100 MB.");
      outcome.textContent = `Imported the progress of ${plural(progress.import(await chosen.text()), "figure")}.`;
      dispatchEvent(new Event("imported"));
    } catch (error) {
      outcome.textContent = `${error instanceof Error ? error.message : error} Nothing was changed.`;
    }
    file.value = "";
  }
}

/** @param {string} legend @param {"theme" | "light"} key @param {string[]} values @param {(value: string) => Node} [sample] */
function choices(legend, key, values, sample) {
  const options = values.map((value) => {
    const onchange = () => changeSettings({ [key]: value });
    const input = h("input", { type: "radio", name: key, value, checked: settings[key] === value, onchange });
    return h("label", {}, input, sample?.(value), h("span", {}, capital(value)));
  });
  return h("fieldset", {}, h("legend", {}, legend), h("div", { class: "choices" }, ...options));
}

/** @param {string} label @param {"sound" | "clock"} key */
function toggle(label, key) {
  const input = h("input", { type: "checkbox", checked: settings[key] });
  input.addEventListener("change", () => {
    changeSettings({ [key]: input.checked });
    if (key === "sound") sound("set");
  });
  return h("label", { class: "toggle" }, label, input);
}
