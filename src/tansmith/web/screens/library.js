// The library in the chooser: a search box, a button for each theme, and the shelf that is open.

import { keepShelf, lookUp, shelfOf } from "../catalogue.js";
import { _, named, ngettext } from "../language.js";
import { ringsOf } from "../rules/puzzle.js";
import { capital } from "../rules/words.js";
import { button, h } from "../ui/dom.js";
import { picture } from "../ui/pictures.js";
import { tally, tiles } from "./tiles.js";

/** @import { Library, Listing, Theme } from "../catalogue.js" */

/** Kept while a figure is played, so that the chooser comes back as it was left.
 * @type {{theme?: Theme, words: string, figures?: Listing[], trouble?: string}} */
let view = { words: "" };

/** @param {Library} library */
export function librarySection(library) {
  const box = h("input", {
    type: "search",
    value: view.words,
    placeholder: _("Find a figure"),
    "aria-label": _("Search the library"),
    autocomplete: "off",
    maxlength: 100,
    oninput: ({ target }) => open(undefined, target.value),
  });
  const themes = library.shelves.map((theme) =>
    h(
      "button",
      { type: "button", onclick: () => choose(theme) },
      picture(ringsOf(theme.cover)),
      h("span", {}, capital(named("tag", theme.tag)), " ", h("small", {}, String(theme.count))),
    ),
  );
  const [row, news, found] = [h("div", { class: "themes" }, ...themes), h("p", { role: "status" }), h("div")];
  const head = h("div", { class: "shelf-head" }, h("h2", {}, _("Library")), box);
  if (!view.figures) open(view.theme, view.words);
  return { element: h("section", { class: "library" }, head, row, news, found), draw };

  /** @param {Theme} theme */
  async function choose(theme) {
    box.value = "";
    await open(view.theme === theme ? undefined : theme, "");
    found.querySelector("li")?.scrollIntoView({ block: "nearest" });
  }

  /** @param {Theme | undefined} theme @param {string} words */
  async function open(theme, words) {
    view = { theme, words };
    const asked = view;
    if (theme || words.trim()) {
      // What was found stays up while the next letter is looked for.
      if (theme || !found.firstChild) draw();
      try {
        asked.figures = await (theme ? shelfOf(theme) : lookUp(library, words));
        if (theme) keepShelf(asked.figures);
      } catch (error) {
        asked.trouble = /** @type {Error} */ (error).message;
      }
    }
    if (asked === view) draw();
  }

  function draw() {
    const { theme, words, figures, trouble } = view;
    for (const [i, one] of themes.entries())
      one.setAttribute("aria-expanded", String(library.shelves[i] === theme));
    row.hidden = Boolean(words.trim() && figures?.length);
    if (!figures) news.textContent = trouble ?? (theme || words.trim() ? _("Loading…") : "");
    else if (theme) news.textContent = `${capital(named("tag", theme.tag))} · ${tally(figures)}`;
    else if (figures.length)
      news.textContent = ngettext("{n} figure found", "{n} figures found", figures.length);
    else
      news.textContent = _("Nothing is called “{words}”. Try another word, or a theme.", {
        words: words.trim(),
      });
    const again = trouble ? [button(_("Try again"), null, () => open(theme, words))] : [];
    found.replaceChildren(...(figures?.length ? [tiles(figures)] : again));
  }
}
