// The dialog that gives a figure's link.

import { _ } from "../language.js";
import { openDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { SERVED } from "./host.js";
import { recall, remember } from "./keeping.js";
import { fragmentOf } from "./link.js";
import { LONGEST_NAME } from "./pack-file.js";
import { action, field, portrait } from "./widgets.js";

/** @import { Figure } from "../rules/puzzle.js" */

/** @param {Figure} figure @param {(name: string) => void} [onName] Hears the name that it is given. */
export function shareDialog(figure, onName) {
  const name = h("input", {
    type: "text",
    maxlength: LONGEST_NAME,
    value: figure.name ?? "",
    placeholder: _("A mystery figure"),
  });
  const site = h("input", {
    type: "url",
    value: SERVED ? recall("site") : "",
    placeholder: "https://example.org/tangrams/",
  });
  const link = h("input", { type: "text", readonly: true, onfocus: ({ target }) => target.select() });
  const status = h("p", { role: "status", class: "aside" });
  const update = () => {
    const typed = site.value.trim().split("#")[0];
    const base = typed && !/^https?:\/\//i.test(typed) ? `https://${typed}` : typed;
    link.value = `${base || location.origin + location.pathname}#${fragmentOf({ ...figure, name: name.value.trim() })}`;
    status.textContent = "";
  };
  update();
  for (const input of [name, site]) input.addEventListener("input", update);
  name.addEventListener("input", () => onName?.(name.value.trim()));
  site.addEventListener("change", () => remember("site", site.value.trim()));

  async function copy() {
    link.select();
    try {
      await navigator.clipboard.writeText(link.value);
      status.textContent = _("Copied. Paste it into a message.");
    } catch {
      status.textContent = _("The link is selected: copy it from the box.");
    }
  }
  const send = () => navigator.share({ title: name.value, url: link.value }).catch(() => {});
  const where = _(
    "Without one, the link works only while Tansmith runs on this computer. Collect makes a game site.",
  );
  openDialog(
    _("Share this figure"),
    h("div", { class: "portraits spare" }, portrait(figure)),
    h(
      "p",
      { class: "aside" },
      _("The link holds the whole figure. Whoever opens it gets the silhouette to solve."),
    ),
    field(_("Name of the figure"), name),
    ...(SERVED ? [field(_("Address of your game site"), site, where)] : []),
    field(_("Link"), link),
    h(
      "div",
      { class: "row" },
      action(_("Copy the link"), "share", copy, "primary"),
      ...("share" in navigator ? [action(_("Send…"), "next", send)] : []),
    ),
    status,
  );
}
