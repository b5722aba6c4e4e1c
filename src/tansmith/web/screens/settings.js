import { catalogue } from "../catalogue.js";
import { changeSettings, follow, settings } from "../device.js";
import { _ } from "../language.js";
import { capital } from "../rules/names.js";
import { openDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { BOXED, picture } from "../ui/pictures.js";
import { sound } from "../ui/sound.js";
import { keepingParts } from "./keep.js";

export function open() {
  const swatch = (/** @type {string} */ theme) =>
    h("span", { class: "swatch", "data-theme": theme }, picture([], BOXED));
  const dialog = openDialog(
    _("Settings"),
    languageMenu(),
    choices(
      _("Colours"),
      "theme",
      { workshop: _("Workshop"), paintbox: _("Paintbox"), harbour: _("Harbour"), contrast: _("Contrast") },
      swatch,
    ),
    choices(_("Light or dark"), "light", { auto: _("Auto"), light: _("Light"), dark: _("Dark") }),
    toggle(_("Sound"), "sound"),
    toggle(_("Show the clock"), "clock"),
    h("h3", {}, _("Progress")),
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

/** Each language is listed by its own name, so that it can be found from any other. */
function languageMenu() {
  const menu = h("select", {
    name: "language",
    onchange: ({ target }) => changeSettings({ language: target.value }),
  });
  menu.append(h("option", { value: "auto" }, _("As the browser")));
  catalogue().then(
    ({ languages }) => {
      for (const [value, name] of Object.entries(languages)) {
        menu.append(
          h(
            "option",
            { value, lang: value.replace("_", "-"), selected: value === settings.language },
            capital(name),
          ),
        );
      }
    },
    () => {},
  );
  return h("label", { class: "toggle language" }, _("Language"), menu);
}

/** @param {string} legend @param {"theme" | "light"} key @param {Record<string, string>} labels @param {(value: string) => Node} [sample] */
function choices(legend, key, labels, sample) {
  const options = Object.entries(labels).map(([value, label]) => {
    const onchange = () => changeSettings({ [key]: value });
    const input = h("input", { type: "radio", name: key, value, checked: settings[key] === value, onchange });
    return h("label", {}, input, sample?.(value), h("span", {}, label));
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
