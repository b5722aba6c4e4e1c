// The keyboard, turned into moves.

/** @import { Table } from "./table.js" */

const STEP = 0.25;
const FINE_STEP = 0.05;
/** @type {Record<string, number[]>} */
const ARROWS = { arrowleft: [-1, 0], arrowright: [1, 0], arrowup: [0, -1], arrowdown: [0, 1] };
const TWO_DIGITS = 1000; // milliseconds within which 1 and 2 mean piece 12, in a set that has one

/** @type {{digit: string, time: number} | null} */
let typed = null;

/** @param {Table} table @param {KeyboardEvent} event */
export function pressKey(table, event) {
  const target = /** @type {HTMLElement} */ (event.target);
  const elsewhere =
    target.closest?.("input, textarea, select, [contenteditable]") || document.querySelector("dialog[open]");
  if (elsewhere || event.altKey || event.defaultPrevented || !table.element.offsetParent) return;
  const action = !table.board.scene.done && actionFor(table, event, target);
  if (!action) return;
  event.preventDefault();
  table.element.classList.add("keyed");
  // A piece reached with Tab is the one that is meant.
  const focused =
    target.dataset?.piece && target.matches(":focus-visible") ? Number(target.dataset.piece) : null;
  if (focused !== null && focused !== table.chosen) table.choose(focused);
  action();
  // Focus follows the chosen piece, so that Enter sets it whichever button was used last.
  if (table.chosen !== null) table.board.views[table.chosen].element.focus({ preventScroll: true });
}

/** @param {Table} table @param {KeyboardEvent} event @param {HTMLElement} target @returns {(() => void) | undefined} */
function actionFor(table, event, target) {
  const key = keyOf(event);
  const by = event.shiftKey ? -1 : 1;
  if (key === "z" || key === "y")
    return () => table.move({ type: key === "y" || event.shiftKey ? "redo" : "undo" });
  if (event.ctrlKey || event.metaKey) return;
  const { shapes, fineness } = table.puzzle.set;
  const first = typed && event.timeStamp - typed.time < TWO_DIGITS ? typed.digit : "";
  typed = null;
  if (/^\d$/.test(key)) {
    const number = [first + key, key].map(Number).find((n) => n >= 1 && n <= shapes.length);
    if (number && number < 10) typed = { digit: key, time: event.timeStamp };
    return number ? () => table.choose(number - 1) : undefined;
  }
  if (key in ARROWS) {
    const [dx, dy] = ARROWS[key].map((n) => n * fineness * (event.shiftKey ? FINE_STEP : STEP));
    return () => table.moveChosen((index) => ({ type: "nudge", index, dx, dy }));
  }
  if (key === "enter" && target.closest?.("button:not(.piece), a, summary")) return;
  const back = () => table.moveChosen((index) => ({ type: "return", index }));
  return {
    q: () => table.moveChosen((index) => ({ type: "turn", index, by: -1 })),
    e: () => table.moveChosen((index) => ({ type: "turn", index, by: 1 })),
    s: () => table.moveChosen((index) => ({ type: "spot", index, by })),
    n: () => table.choose(((table.chosen ?? Math.min(-by, 0)) + by + shapes.length) % shapes.length),
    f: () => table.flip(),
    h: () => table.hasHelp && table.move({ type: "hint" }),
    g: () => table.hasHelp && table.move({ type: "guides" }),
    d: () => table.describe(),
    backspace: back,
    delete: back,
    escape: () => {
      table.hand.letGo();
      table.choose(null);
    },
    enter: () => {
      if (target.dataset?.piece) table.choose(Number(target.dataset.piece));
      table.moveChosen((index) => ({ type: "enter", index }));
    },
  }[key];
}

/** By position where the layout has other marks there, as on French and Russian keyboards. @param {KeyboardEvent} event */
function keyOf({ key = "", code = "" }) {
  const byPosition = /^Digit/.test(code) || (/^Key/.test(code) && !/^[a-z]$/i.test(key));
  return (byPosition ? code.slice(-1) : key).toLowerCase();
}
