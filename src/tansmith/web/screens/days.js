// Each day's shape, at its own address. `#today` is whichever day it was opened on, for as long as that matters.

import { dailyId, dailyPuzzle } from "../catalogue.js";
import { progress, store } from "../device.js";
import { _, ngettext } from "../language.js";
import { dateOf, streakOf, today } from "../rules/calendar.js";
import { holdsWork } from "../saving/attempts.js";
import { playScreen } from "./play.js";
import { longDate } from "./shared.js";

/** @import { Way } from "./play.js" */

/** @param {number} day */
export const hrefOfDay = (day) => `#day/${dateOf(day)}`;

/** Begun and not finished. @param {number} day */
export function isWaiting(day) {
  const { done, attempt } = progress.of(dailyId(day));
  return !done && attempt !== null && holdsWork(attempt);
}

/** Tomorrow's is open too, since somewhere it is today's. @param {number} day */
export const isOpen = (day) => day <= today().day + 1 || progress.of(dailyId(day)).attempt !== null;

/** A shape left open gives way to a new day's, unless it was begun yesterday. @param {unknown} left @returns {number} */
export function dayAfter(left) {
  const { day } = today();
  return typeof left === "number" && Math.abs(day - left) === 1 && isWaiting(left) ? left : day;
}

/** @param {number} day @param {Way} [onward] Where to go once today's is finished. */
export async function dayScreen(day, onward) {
  if (!isOpen(day)) throw new Error(_("That day has not come yet."));
  const now = today().day;
  const name = { 0: _("Today’s shape"), 1: _("Yesterday’s shape") }[now - day] ?? _("The day’s shape");
  const puzzle = { ...(await dailyPuzzle(day)), name };
  const calendar = { href: `#calendar/${dateOf(day).slice(0, 7)}`, label: _("Calendar") };
  const present = progress.of(dailyId(now)).done ? calendar : { href: "#today", label: _("Today’s shape") };
  const unfinished = isWaiting(now - 1) && { href: hrefOfDay(now - 1), label: _("Yesterday’s shape") };
  return (/** @type {HTMLElement} */ root) => {
    store.write("last", { slug: "", ...store.read("last"), daily: true, day });
    return playScreen(root, puzzle, {
      shelf: longDate(day),
      back: day < now - 1 ? calendar : undefined,
      next: day === now ? unfinished || onward : present,
      onDone: () => progress.finishDay({ ...today(), day }),
      remark() {
        const streak = streakOf(progress.days(), today());
        return streak ? ngettext("{n}-day streak", "{n}-day streak", streak) : "";
      },
    });
  };
}
