// The finish: the pieces hop in turn and catch the light, and chips of their wood fly up.

import { h, prefersStillness } from "../ui/dom.js";
import { sound } from "../ui/sound.js";
import { toPixels } from "./layout.js";

/** @import { Board } from "./board.js" */

const WAVE = 595; // milliseconds for all the pieces

/** @param {Board} board @param {boolean} star */
export function celebrate(board, star) {
  sound("done");
  if (prefersStillness()) return;
  const { pieces, puzzle } = board.scene;
  const sweep = (/** @type {number} */ i) => pieces[i].x + pieces[i].y;
  const order = [...board.views].sort((a, b) => sweep(a.index) - sweep(b.index));
  const hop = `0 ${-0.2 * board.layout.unit}px`;
  order.forEach((view, n) => {
    const delay = 220 + (n * WAVE) / order.length;
    view.gleam(delay);
    for (const part of [view.element, ...view.shadow.querySelectorAll(".flank")]) {
      part.animate(
        { translate: ["0 0", hop, "0 0"], easing: ["ease-out", "ease-in"] },
        { duration: 420, delay },
      );
    }
  });

  const { left, top, right, bottom } = puzzle.box;
  const [x, y] = toPixels(board.layout, [(left + right) / 2, (top + bottom) / 2]);
  const corner = board.pointOf({ clientX: 0, clientY: 0 });
  const shower = h("div", { class: "shower", "aria-hidden": "true" });
  document.body.append(shower);
  const flights = Array.from({ length: star ? 63 : 28 }, (_, n) => {
    const chip = h("i", { class: `chip wood-${n % 7}` });
    shower.append(chip);
    return fling(chip, x - corner[0], y - corner[1], Math.min(innerWidth, innerHeight)).finished;
  });
  Promise.allSettled(flights).then(() => shower.remove());
}

/** @param {HTMLElement} chip @param {number} x @param {number} y @param {number} range */
function fling(chip, x, y, range) {
  const [heading, speed] = [
    -Math.PI / 2 + (Math.random() - 0.5) * 3.4,
    range * (0.25 + 0.55 * Math.random()),
  ];
  const [spin, tumble, size] = [900 * (Math.random() - 0.5), 1400 * Math.random(), 0.6 + 0.7 * Math.random()];
  const frames = Array.from({ length: 17 }, (_, step) => {
    const time = step / 16;
    const way = speed * (1 - Math.exp(-5 * time)); // the air slows it, and then it falls
    const place = `${x + way * Math.cos(heading)}px,${y + way * Math.sin(heading) + 0.7 * range * time ** 2}px`;
    const transform = `translate(${place}) rotate(${spin * time}deg) rotateX(${tumble * time}deg) scale(${size})`;
    return { transform, opacity: Math.min(1, 16 * time, 4 * (1 - time)) };
  });
  return chip.animate(frames, { duration: 1700 + 900 * Math.random(), delay: 450 + 200 * Math.random() });
}
