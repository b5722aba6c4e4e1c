// A browser may clear a site's storage: Safari does after seven days without a visit.
// So the game asks for lasting storage, and tells those with work to lose how to keep it.

import { progress, store } from "../device.js";
import { _ } from "../language.js";
import { today } from "../rules/calendar.js";
import { button, h } from "../ui/dom.js";
import { notify } from "../ui/notices.js";
import { openLater } from "./shared.js";

const KEY = "lasting";
const QUIET_DAYS = 30;
const WORTH_A_NOTICE = 3; // figures finished

/** The browser's offer to install the game, where it makes one. @type {{prompt?: () => Promise<unknown>}} */
export const installing = {};
addEventListener("beforeinstallprompt", (/** @type {any} */ offer) => {
  installing.prompt = () => {
    installing.prompt = undefined;
    return offer.prompt();
  };
});
addEventListener("appinstalled", () => makeLasting());

/** Known ahead, lest the advice arrive late and move what is under a finger. */
let promised = false;

/** @param {"persisted" | "persist"} how */
async function inquire(how) {
  promised = Boolean(await navigator.storage?.[how]?.().catch(() => false));
  return promised;
}

export const isLasting = () => inquire("persisted");
export const makeLasting = () => inquire("persist");
isLasting();

/** For when something worth keeping has been made. Firefox asks the player, so this is seldom. */
export async function askToKeep() {
  if (isDue("asked")) {
    note("asked");
    await makeLasting();
  }
  if (!isDue("told") || finished() < WORTH_A_NOTICE || (await isLasting())) return;
  note("told");
  notify(_("This browser may clear your progress while you are away. Settings shows how to keep it."), 12);
}

/** The advice rests for a while, once it is followed or dismissed. */
export const restAdvice = () => note("advised");

/** Shows only to those with work to lose, in a browser that has not promised to keep it. */
export function keepingAdvice() {
  const card = h("aside", { class: "advice", hidden: true, "aria-label": _("Keeping your work") });
  const dismiss = () => {
    restAdvice();
    card.hidden = true;
  };
  card.append(
    h(
      "p",
      {},
      _("Your work is saved only in this browser, which may clear it. Safari does after seven days away."),
    ),
    button(_("How to keep it"), null, () => openLater(import("./keep.js"))),
    button(_("Not now"), "close", dismiss, { class: "round", title: _("Not now") }),
  );
  const draw = () => {
    card.hidden = promised || !isDue("advised") || !(store.keys("studio/pack/").length > 1 || finished());
  };
  return { element: card, draw };
}

const finished = () => progress.ids().filter((id) => progress.of(id).done).length;

/** @typedef {"asked" | "told" | "advised"} Occasion */

/** @param {Occasion} occasion */
const isDue = (occasion) => !(Math.abs(today().day - store.read(KEY)?.[occasion]) < QUIET_DAYS);

/** @param {Occasion} occasion */
const note = (occasion) => store.write(KEY, { ...store.read(KEY), [occasion]: today().day });
