// All the figures: today's shape, the player's own packs, the library, and the built-in packs.

import { dailyId, dailyPuzzle, packName } from "../catalogue.js";
import { follow, onNewDay, progress } from "../device.js";
import { _, ngettext } from "../language.js";
import { streakOf, today } from "../rules/calendar.js";
import { goButton, h, icon } from "../ui/dom.js";
import { laidOut, picture } from "../ui/pictures.js";
import { hrefOfDay, isWaiting } from "./days.js";
import { keepingAdvice } from "./lasting.js";
import { librarySection } from "./library.js";
import { dateWords, keepingFocus, longDate, menu } from "./shared.js";
import { portrait, seal, tally, tiles } from "./tiles.js";

/** @import { Catalogue, Shelf } from "../catalogue.js" */

let scrolled = 0;

/** @param {HTMLElement} root @param {Catalogue} site @returns {() => void} how to clean up */
export function chooserScreen(root, site) {
  const [above, below] = [h("div"), h("div")];
  const library = site.library && librarySection(site.library);
  const advice = keepingAdvice();
  const story = h("a", { class: "button", href: "#story" }, icon("book"), _("The story of the tangram"));
  const foot = h("footer", {}, story);
  const body = h("div", { class: "shelves" }, above, advice.element, library?.element, below, foot);
  const brand = h(
    "div",
    { class: "brand" },
    h("img", { src: "icon.svg", alt: "", width: 40, height: 40 }),
    h("h1", {}, "Tansmith"),
  );
  const studio = site.studio && goButton(_("Studio"), "pencil", "#studio", { class: "button to-studio" });
  root.append(
    h(
      "div",
      { class: "page" },
      h("header", { class: "bar" }, brand, h("div", { class: "row" }, studio, ...menu())),
      body,
    ),
  );
  document.title = "Tansmith";
  fill();
  scrollTo(0, scrolled);

  const listening = new AbortController();
  follow(["figure/", "day/", "lasting"], fill, listening.signal);
  onNewDay(fill, listening.signal);
  addEventListener("settings", fill, { signal: listening.signal });
  return () => {
    scrolled = scrollY;
    listening.abort();
  };

  function fill() {
    advice.draw();
    keepingFocus(body, () => {
      above.replaceChildren(
        ...(site.daily.count ? [h("section", { class: "daily" }, daily(), otherDays())] : []),
        ...site.packs.filter((pack) => pack.own).map(shelf),
      );
      library?.draw();
      below.replaceChildren(...site.packs.filter((pack) => !pack.own).map(shelf));
    });
  }
}

function otherDays() {
  const yesterday = today().day - 1;
  return h(
    "div",
    { class: "row" },
    isWaiting(yesterday) &&
      h("a", { class: "button primary", href: hrefOfDay(yesterday) }, _("Finish yesterday’s shape")),
    h("a", { class: "button", href: "#calendar" }, icon("calendar"), _("Calendar")),
  );
}

function daily() {
  const now = today();
  const days = progress.days();
  const streak = streakOf(days, now);
  const standing = progress.of(dailyId(now.day));
  const frame = h("span", { class: "frame" });
  // Offline on a first visit there may be no picture; the link says so when it is followed.
  dailyPuzzle(now.day).then(
    (puzzle) => frame.append(portrait(puzzle.outline, puzzle.frame, standing)),
    () => {},
  );
  const week = Array.from({ length: 7 }, (_unused, i) => {
    const day = now.day - 6 + i;
    const done = days.some((finish) => finish.day === day);
    return h(
      "span",
      { class: done ? "done" : "", "data-day": dateWords(day, { weekday: "narrow" }) },
      done && icon("tick"),
    );
  });
  return h(
    "a",
    { class: "today", href: "#today" },
    picture([], laidOut({ 0: [0, 0, 152], 3: [1.5, 1.3, 20], 5: [-0.7, 1.75, 24] }), 4),
    frame,
    h(
      "span",
      { class: "words" },
      h("strong", {}, _("Today’s shape")),
      h("span", { class: "date" }, ` ${longDate(now.day)} `),
      h("span", { class: "week", "aria-hidden": "true" }, ...week),
      h(
        "span",
        { class: "streak" },
        streak ? ngettext("{n}-day streak", "{n}-day streak", streak) : _("Finish it to start a streak"),
      ),
    ),
    picture([], laidOut({ 1: [1.5, 1.7, 200], 2: [0, 0, 335], 4: [-0.8, 1.6, 70], 6: [2, -0.1, 28] }), 4),
    seal(standing),
  );
}

/** @param {Shelf} pack */
function shelf(pack) {
  const [name, { figures }] = [packName(pack), pack];
  const head = h("div", { class: "shelf-head" }, h("h2", {}, name), h("p", {}, tally(figures)));
  return h("section", { class: "shelf" }, head, tiles(figures));
}
