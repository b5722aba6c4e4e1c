// A month of daily shapes, with what was done on each.

import { dailyId, dailyPuzzle } from "../catalogue.js";
import { follow, onNewDay, progress } from "../device.js";
import { _, ngettext } from "../language.js";
import { dateOf, dayOf, monthOf, streakOf, today } from "../rules/calendar.js";
import { capital } from "../rules/names.js";
import { goButton, h } from "../ui/dom.js";
import { hrefOfDay, isWaiting } from "./days.js";
import { dateWords, keepingFocus, longDate, pageBar } from "./shared.js";
import { portrait, seal } from "./tiles.js";

/** @param {HTMLElement} root @param {string} asked Such as 2028-02, or empty for this month. */
export function calendarScreen(root, asked) {
  const within = asked ? dayOf(`${asked}-01`) : today().day;
  if (within === null) throw new Error(_("There is no such month."));
  const weeks = monthOf(within);
  const days = weeks.flat().filter((day) => day !== null);
  const [before, after] = [days[0] - 1, days[0] + days.length];
  const title = capital(dateWords(days[0], { month: "long", year: "numeric" }));
  const [body, streak] = [h("tbody"), h("p", { class: "streak" })];
  /** @type {(label: string, symbol: "back" | "on", day: number) => HTMLButtonElement} */
  const turn = (label, symbol, day) =>
    goButton(label, symbol, `#calendar/${dateOf(day).slice(0, 7)}`, {
      class: "round",
      title: label,
      id: symbol,
    });
  const [earlier, later] = [turn(_("Earlier month"), "back", before), turn(_("Later month"), "on", after)];
  const names = weeks[1].map((day) => dateWords(Number(day), { weekday: "short" }));
  root.append(
    h(
      "div",
      { class: "page" },
      pageBar(_("Calendar")),
      h(
        "section",
        { class: "sheet calendar" },
        h("div", { class: "month" }, earlier, h("h2", {}, title), later),
        h(
          "table",
          { "aria-label": title },
          h("thead", {}, h("tr", {}, ...names.map((name) => h("th", { scope: "col" }, name)))),
          body,
        ),
        streak,
      ),
    ),
  );
  document.title = `${title} · Tansmith`;
  const leaving = new AbortController();
  follow(["figure/daily-", "day/"], draw, leaving.signal);
  onNewDay(draw, leaving.signal);
  draw();
  return () => leaving.abort();

  function draw() {
    const count = streakOf(progress.days(), today());
    streak.textContent = count
      ? ngettext(
          "You have a {n}-day streak. A missed day still counts when you finish it.",
          "You have a {n}-day streak. A missed day still counts when you finish it.",
          count,
        )
      : _("Finish any day’s shape. Days running make a streak.");
    later.disabled = after > today().day;
    keepingFocus(body, () =>
      body.replaceChildren(
        ...weeks.map((week) => h("tr", {}, ...week.map((day) => h("td", {}, day !== null && cell(day))))),
      ),
    );
  }
}

/** @param {number} day */
function cell(day) {
  const standing = progress.of(dailyId(day));
  const number = h("span", { class: "number" }, String(Number(dateOf(day).slice(-2))));
  const [date, now, waiting] = [longDate(day), today().day, isWaiting(day)];
  if (day > now && !standing.attempt) return h("span", { class: "day" }, number);
  const frame = h("span", { class: "frame" });
  // Without its picture the day is still a link, which says what is wrong.
  dailyPuzzle(day).then(
    (puzzle) => frame.append(portrait(puzzle.outline, puzzle.frame, standing)),
    () => {},
  );
  const label = [
    standing.star && date + _(", finished with a star"),
    standing.done && date + _(", finished"),
    waiting && date + _(", begun"),
  ].find(Boolean);
  return h(
    "a",
    {
      class: `day ${waiting ? "begun" : ""}`,
      href: hrefOfDay(day),
      "aria-label": label || date,
      "aria-current": day === now && "date",
    },
    number,
    frame,
    seal(standing),
  );
}
