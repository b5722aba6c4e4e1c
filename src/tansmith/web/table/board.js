// The card, the tray and the pieces. It draws a scene and decides nothing.

import { boxOf } from "../rules/geometry.js";
import { inOrder, inTray, setRings } from "../rules/pieces.js";
import { asShown } from "../rules/stacking.js";
import { describeFigure, describePiece } from "../rules/words.js";
import { h, prefersStillness, svg } from "../ui/dom.js";
import { pathOf } from "../ui/pictures.js";
import { inSlot, layOut, toPixels, toUnits } from "./layout.js";
import { PieceView } from "./piece-view.js";

/** @import { Box, Point, Ring } from "../rules/geometry.js" */
/** @import { Piece } from "../rules/pieces.js" */
/** @import { Puzzle } from "../rules/puzzle.js" */
/** @typedef {{puzzle: Puzzle, pieces: Piece[], chosen?: number | null, hinted?: number | null, guides?: Ring[], done?: boolean}} Scene */

export class Board {
  /** The piece in the hand, which goes where the pointer says. @type {number | null} */
  held = null;
  /** The pieces as they are drawn. @type {Piece[]} */
  #shown = [];
  /** The lowest that the figure may reach, in pixels. */
  #floor = Infinity;
  #note = h("p", { class: "note" });
  #silhouette = svg("path", { class: "silhouette" });
  #guides = svg("path", { class: "guides" });
  #print = svg("g", {}, this.#silhouette, this.#guides);
  #drawing = svg("svg", { class: "drawing", role: "img" }, this.#print);
  #stage = h("div", { class: "stage" });
  #felt = h("div", { class: "felt" });
  card = h("div", { class: "card" }, this.#drawing, this.#stage, h("div", { class: "margin" }, this.#note));
  tray = h("div", { class: "tray" }, this.#felt);
  #layer = h("div", { class: "pieces" });
  element = h("div", { class: "board" }, this.card, this.tray, this.#layer);
  #watcher = new ResizeObserver(() => {
    this.#floor = Infinity;
    this.refit();
    this.write(this.#note.textContent ?? "");
  });

  /** @param {Puzzle} puzzle */
  constructor(puzzle) {
    /** @type {Scene} */
    this.scene = { puzzle, pieces: inTray(puzzle.set) };
    this.views = puzzle.set.shapes.map((_, index) => new PieceView(puzzle.set, index));
    this.#layer.append(...this.views.flatMap((view) => [view.ghost, view.shadow, view.element]));
    this.layout = this.#measured();
    for (const part of [this.card, this.tray]) this.#watcher.observe(part);
  }

  /** @param {Scene} scene */
  draw(scene) {
    const { puzzle, pieces, chosen, hinted, guides = [], done = false } = scene;
    const fresh = puzzle !== this.scene.puzzle || !this.#drawing.hasAttribute("aria-label");
    const moved = fresh || pieces !== this.scene.pieces;
    this.scene = scene;
    if (fresh) {
      this.#silhouette.setAttribute("d", pathOf(puzzle.outline));
      this.#drawing.setAttribute("aria-label", describeFigure(puzzle));
      this.refit();
    }
    const lines = pathOf(guides);
    if (lines !== this.#guides.getAttribute("d")) this.#guides.setAttribute("d", lines);
    this.element.classList.toggle("done", done);
    this.#shown = asShown(puzzle.set, pieces, this.visible());
    const stack = inOrder(pieces, "loose");
    this.views.forEach((view, i) => {
      const [piece, held] = [pieces[i], i === this.held];
      const away = piece.at === "tray" && !held;
      view.mark({
        chosen: i === chosen,
        hinted: i === hinted && !done,
        loose: piece.at === "loose" && !held,
        away,
        held,
      });
      view.element.setAttribute("aria-pressed", String(i === chosen));
      if (moved) {
        view.element.dataset.at = piece.at;
        view.stack(stack.indexOf(i));
        view.element.setAttribute("aria-description", describePiece(puzzle, pieces, i));
      }
      view.lie(piece, away ? this.layout.trayUnit / this.layout.unit : 1);
      if (!held) view.moveTo(this.placeOf(i));
    });
  }

  /** Where the middle of a piece is, in pixels from the board's corner. @param {number} index @returns {Point} */
  placeOf(index) {
    const piece = this.#shown[index];
    return piece.at === "tray"
      ? inSlot(this.layout, index, piece)
      : toPixels(this.layout, [piece.x, piece.y]);
  }

  /** The card, in units. @returns {Box} */
  visible() {
    const { left, top, right, bottom } = this.layout.card;
    return boxOf([toUnits(this.layout, [left, top]), toUnits(this.layout, [right, bottom])]);
  }

  /** Measures the board again, and puts everything in its place at once. */
  refit() {
    if (!this.element.isConnected) return;
    this.layout = this.#measured();
    const { origin, unit, card } = this.layout;
    this.element.classList.add("still");
    this.element.style.setProperty("--unit", `${unit}px`);
    this.#print.setAttribute(
      "transform",
      `translate(${origin[0] - card.left} ${origin[1] - card.top}) scale(${unit})`,
    );
    this.draw(this.scene);
    this.element.getBoundingClientRect(); // takes up the new places before motion is allowed again
    this.element.classList.remove("still");
  }

  /** Writes at the foot of the card. The figure makes way for a long note, and then stays where it is,
   * lest it move under a piece that is being dropped. @param {string} text */
  write(text) {
    this.#note.textContent = text;
    if (!text || this.held !== null || !this.scene.puzzle.outline.length) return;
    const foot = toPixels(this.layout, [0, this.scene.puzzle.box.bottom])[1];
    const top = this.pointOf({ clientX: 0, clientY: this.#note.getBoundingClientRect().top })[1];
    if (top >= foot) return;
    this.#floor = top;
    this.refit();
  }

  /** Lets the pieces fall into their places, one after another. */
  deal() {
    if (prefersStillness()) return;
    this.views.forEach((view, i) => {
      const timing = {
        duration: 260,
        delay: (245 * i) / this.views.length,
        easing: "ease-out",
        fill: /** @type {const} */ ("backwards"),
      };
      view.element.firstElementChild?.animate({ opacity: [0, 1], scale: [1.25, 1] }, timing);
      view.shadow.animate({ opacity: [0, 0, 1] }, timing);
    });
  }

  close() {
    this.#watcher.disconnect();
  }

  #measured() {
    const corner = this.#layer.getBoundingClientRect();
    /** @type {(part: Element, inset?: number) => Box} */
    const boxAround = (part, inset = 0) => {
      const { left, top, right, bottom } = part.getBoundingClientRect();
      const [x, y] = [corner.left, corner.top];
      return {
        left: left - x + inset,
        top: top - y + inset,
        right: right - x - inset,
        bottom: bottom - y - inset,
      };
    };
    const { puzzle, pieces } = this.scene;
    // With no silhouette to frame, a smaller window must still show what was laid in a larger one.
    const { left, top, right, bottom } = puzzle.box;
    const laid = puzzle.outline.length ? [] : setRings(puzzle.set, pieces).flat();
    const frame = boxOf([[left, top], [right, bottom], ...laid]);
    const stage = boxAround(this.#stage);
    return layOut(
      puzzle.set.shapes,
      boxAround(this.card),
      { ...stage, bottom: Math.min(stage.bottom, this.#floor) },
      boxAround(this.#felt, Math.max(4, 0.035 * Math.min(this.#felt.clientWidth, this.#felt.clientHeight))),
      frame,
    );
  }

  /** @param {{clientX: number, clientY: number}} event @returns {Point} */
  pointOf({ clientX, clientY }) {
    const { left, top } = this.#layer.getBoundingClientRect();
    return [clientX - left, clientY - top];
  }
}
