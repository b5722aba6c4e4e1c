// The first tap of a double tap may bring something else under the finger: the next figure's bin, a dialog,
// another screen. The second was not meant for that, so it does nothing.

const SOON = 350; // milliseconds
const NEAR = 24; // pixels

export function guardDoubleTaps() {
  /** @type {{control: Element | null, x: number, y: number, time: number}} */
  let last = { control: null, x: 0, y: 0, time: -Infinity };
  let touch = false;
  addEventListener("pointerdown", ({ pointerType }) => (touch = pointerType === "touch"), true);
  addEventListener("click", guard, true);

  /** @param {MouseEvent} event */
  function guard(event) {
    const { target, detail, clientX: x, clientY: y, timeStamp: time } = event;
    if (!detail || !(target instanceof Element)) return; // from a key
    const control = target.closest("a, button, label, summary, dialog");
    // Safari does not count taps.
    const second = touch ? time - last.time < SOON && Math.hypot(x - last.x, y - last.y) < NEAR : detail > 1;
    // A button that is drawn again keeps its id.
    const same = control === last.control || (control?.id && control.id === last.control?.id);
    if (second && control && !same) {
      event.preventDefault();
      event.stopPropagation();
    } else last = { control, x, y, time };
  }
}
