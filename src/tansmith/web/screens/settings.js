import { changeSettings, follow, settings } from "../device.js";
import { capital } from "../rules/words.js";
import { openDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { BOXED, picture } from "../ui/pictures.js";
import { sound } from "../ui/sound.js";
import { keepingParts } from "./keep.js";

const THEMES = ["workshop", "paintbox", "harbour", "contrast"];
const LIGHTS = ["auto", "light", "dark"];

export function open() {
  const swatch = (/** @type {string} */ theme) =>
    h("span", { class: "swatch", "data-theme": theme }, picture([], BOXED));
  const dialog = openDialog(
    "Settings",
    choices("Colours", "theme", THEMES, swatch),
    choices("Light or dark", "light", LIGHTS),
    toggle("Sound", "sound"),
    toggle("Show the clock", "clock"),
    h("h3", {}, "Progress"),
    ...keepingParts(),
  );
  const closing = new AbortController();
  dialog.addEventListener("close", () => closing.abort());
  follow(["settings"], show, closing.signal);

  function show() {
    for (const [name, value] of Object.entries(settings)) {
      for (const input of dialog.querySelectorAll("input")) {
        if (input.name === name) input.checked = value === true || value === input.value;
      }
    }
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
  const input = h("input", { type: "checkbox", name: key, checked: settings[key] });
  input.addEventListener("change", () => {
    changeSettings({ [key]: input.checked });
    if (key === "sound") sound("set");
  });
  return h("label", { class: "toggle" }, label, input);
}
