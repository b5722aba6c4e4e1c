// One wooden piece and its shadow. Each is a layer that only ever moves, so dragging paints nothing.

import { boxOf, dot, headingOf, least, minus, sidesOf, turned } from "../rules/geometry.js";
import { capital, nameOf } from "../rules/names.js";
import { h, prefersStillness, svg } from "../ui/dom.js";
import { pathOf, woodOf } from "../ui/pictures.js";

/** @import { Point, Ring } from "../rules/geometry.js" */
/** @import { Pose } from "../rules/pieces.js" */
/** @import { PieceSet } from "../rules/sets.js" */

const BEVEL = 0.036;
const LIGHT = turned([1, 0], -115); // towards the lamp

export class PieceView {
  #angle = 0;
  #transform = "";
  #facets;
  #bodies;
  #sheen = h("span", { class: "sheen" });

  /** @param {PieceSet} set @param {number} index */
  constructor(set, index) {
    const { corners } = set.shapes[index];
    const { left, top, right, bottom } = boxOf(corners);
    const [width, height] = [right - left, bottom - top];
    const frame = { viewBox: [left, top, width, height].join(" "), "aria-hidden": "true" };
    const style = `--left:${left};--top:${top};--width:${width};--height:${height}`;
    const clip = corners.map(([x, y]) => `${(100 * (x - left)) / width}% ${(100 * (y - top)) / height}%`);
    const [edge, inner] = [pathOf([corners]), sidesOf(inset(corners, BEVEL * set.fineness))];

    this.index = index;
    this.#facets = sidesOf(corners).map((side, i) => ({
      outward: headingOf(side) - 90,
      path: svg("path", { class: "facet", d: pathOf([[...side, inner[i][1], inner[i][0]]]) }),
    }));
    const face = h(
      "span",
      { class: "face", style: `clip-path:polygon(${clip});--cut:${index}` },
      this.#sheen,
    );
    const lines = [
      svg("path", { class: "seam", d: edge }),
      svg("path", { class: "halo", d: edge }),
      svg("path", { class: "ring", d: edge }),
    ];
    const body = h(
      "span",
      { class: "body" },
      face,
      svg("svg", frame, ...this.#facets.map(({ path }) => path), ...lines),
    );
    /** @param {string} name */
    const copy = (name) =>
      h("span", { class: name }, h("span", { class: "body" }, svg("svg", frame, svg("path", { d: edge }))));
    this.element = h(
      "button",
      {
        type: "button",
        class: `piece ${woodOf(index)}`,
        style,
        "aria-label": capital(nameOf(set, index)),
        "aria-keyshortcuts": index < 9 && index + 1,
        "data-piece": index,
      },
      h("span", { class: "top" }, body, h("span", { class: "number", "data-number": index + 1 })),
    );
    this.shadow = h("span", { class: `shadow ${woodOf(index)}`, style }, copy("cast"), copy("flank"));
    this.ghost = h("span", { class: "ghost", style }, copy("trace"));
    this.#bodies = [body, ...this.shadow.querySelectorAll("span.body")].map(
      (one) => /** @type {HTMLElement} */ (one),
    );
  }

  /** @param {Point} point */
  moveTo([x, y]) {
    for (const { style } of [this.element, this.shadow]) style.transform = `translate(${x}px,${y}px)`;
  }

  /** @param {number} layer Its place among the loose pieces, from the lowest. */
  stack(layer) {
    for (const { style } of [this.element, this.shadow]) style.setProperty("--layer", String(layer));
  }

  /** Eases in from a little way off, as when it rises above a finger. @param {Point} offset */
  glideFrom([x, y]) {
    if (prefersStillness()) return;
    for (const one of [this.element, this.shadow]) {
      one.animate({ translate: [`${x}px ${y}px`, "0 0"] }, { duration: 130, easing: "ease-out" });
    }
  }

  /** @param {Pose} pose @param {number} scale */
  lie({ turn, flip }, scale) {
    // Mirroring comes last, so that a flip is seen as one and not as a spin.
    this.#angle += least((flip ? -turn : turn) - this.#angle);
    const transform = `scale(${flip ? -scale : scale},${scale}) rotate(${this.#angle}deg)`;
    if (transform === this.#transform) return;
    this.#transform = transform;
    for (const { style } of this.#bodies) style.transform = transform;
    for (const { outward, path } of this.#facets) {
      const [x, y] = turned([1, 0], outward + this.#angle);
      const glow = dot([flip ? -x : x, y], LIGHT);
      path.style.fill =
        glow > 0
          ? `rgb(255 248 230/${(0.12 + glow * 0.42).toFixed(2)})`
          : `rgb(40 16 0/${(0.1 - glow * 0.26).toFixed(2)})`;
    }
  }

  /** Catches the light for a moment. @param {number} delay */
  gleam(delay) {
    const frames = { opacity: [0, 0.6, 0], offset: [0, 0.3, 1] };
    if (!prefersStillness()) this.#sheen.animate(frames, { duration: 800, delay, easing: "ease-out" });
  }

  /** Outlines where the piece would land. @param {{point: Point, pose: Pose} | null} landing */
  foretell(landing) {
    this.ghost.style.opacity = landing ? "1" : "0";
    if (!landing) return;
    const { point, pose } = landing;
    this.ghost.style.transform = `translate(${point[0]}px,${point[1]}px) rotate(${pose.turn}deg) scaleX(${pose.flip ? -1 : 1})`;
  }

  /** @param {Record<string, boolean>} states */
  mark(states) {
    for (const [name, on] of Object.entries(states)) {
      for (const one of [this.element, this.shadow, this.ghost]) one.classList.toggle(name, on);
    }
  }
}

/** A ring with each side moved in by `depth`, or by less at a needle of a corner. @type {(ring: Ring, depth: number) => Ring} */
function inset(ring, depth) {
  const normals = sidesOf(ring).map((side) => turned([1, 0], headingOf(side) - 90));
  return ring.map((corner, i) => {
    const [a, b] = [normals[(i || ring.length) - 1], normals[i]];
    const stretch = depth / Math.max(1 + dot(a, b), 0.02);
    return minus(corner, [(a[0] + b[0]) * stretch, (a[1] + b[1]) * stretch]);
  });
}
