// Mouse, pen and touch, turned into moves.

import { boxOf, clamp, depthIn, distance, minus } from "../rules/geometry.js";
import { cornersOf } from "../rules/pieces.js";
import { LONG_REACH, REACH, snap } from "../rules/snapping.js";
import { sound } from "../ui/sound.js";
import { pieceInSlot, toPixels, toUnits, within } from "./layout.js";

/** @import { Point } from "../rules/geometry.js" */
/** @import { Table } from "./table.js" */
/**
 * @typedef {object} Grip
 * @property {number} pointer
 * @property {boolean} touch
 * @property {number | null} index The piece that was pressed, if any.
 * @property {Point} start
 * @property {Point} now
 * @property {Point | null} offset From the pointer to the piece's middle, once it is lifted.
 */

const SLACK = { mouse: 4, touch: 9 }; // pixels that a tap may wander
const HOLD = { mouse: 16, touch: 24 }; // pixels that a hand may slip on a set piece without lifting it
const CLEARANCE = 26; // pixels between a finger and the piece above it
const REPEAT = 1500; // milliseconds within which taps on one place mean one piece
const TAP_REACH = 0.75;
const SAME_TAP = 5; // milliseconds: some screen readers send both a pointer and a click

/** @param {Grip} grip */
const wandered = ({ start, now }) => distance(start, now);

export class Hand {
  /** @type {Grip | null} */
  #grip = null;
  /** @type {{index: number, point: Point, time: number} | null} */
  #lastTap = null;
  #releasedAt = -Infinity;
  #table;
  #board;

  /** @param {Table} table */
  constructor(table) {
    this.#table = table;
    this.#board = table.board;
    const { element, views } = table.board;
    element.addEventListener("pointerdown", (event) => this.#press(event));
    element.addEventListener("pointermove", (event) => this.#drag(event));
    element.addEventListener("pointerup", (event) => this.#release(event));
    element.addEventListener(
      "lostpointercapture",
      (event) => event.pointerId === this.#grip?.pointer && this.letGo(),
    );
    element.addEventListener("contextmenu", (event) => this.#grip && event.preventDefault());
    element.addEventListener(
      "pointercancel",
      (event) => event.pointerId === this.#grip?.pointer && this.letGo(),
    );
    // Pointers are handled above. A click with none comes from the space bar or a screen reader.
    for (const view of views) {
      view.element.addEventListener("click", (event) => {
        if (!event.detail && event.timeStamp - this.#releasedAt > SAME_TAP) this.#tapPiece(view.index);
      });
    }
  }

  /** Ends any drag, and leaves the piece where it was. */
  letGo() {
    const { held, views, tray } = this.#board;
    this.#grip = null;
    if (held === null) return;
    views[held].foretell(null);
    tray.classList.remove("ready");
    this.#board.held = null;
    this.#table.draw();
  }

  /** @param {PointerEvent} event */
  #press(event) {
    const target = /** @type {Element} */ (event.target);
    if (event.button !== 0 || this.#board.scene.done) return;
    if (this.#grip && event.pointerId !== this.#grip.pointer) {
      // A second finger turns the piece in the hand.
      if (this.#board.held !== null) this.#table.move({ type: "turn", index: this.#board.held, by: 1 });
      return;
    }
    const start = this.#board.pointOf(event);
    const pressed = this.#board.views.find(
      (view) => view.element.contains(target) && !this.#meantBeside(view.index, start),
    );
    const { layout, scene } = this.#board;
    const index =
      this.#tappedAgain(start, event.timeStamp) ?? pressed?.index ?? pieceInSlot(layout, scene.pieces, start);
    this.#grip = {
      pointer: event.pointerId,
      touch: event.pointerType === "touch",
      index,
      start,
      now: start,
      offset: null,
    };
    if (event.isTrusted) this.#board.element.setPointerCapture(event.pointerId);
  }

  /** @param {PointerEvent} event */
  #drag(event) {
    const grip = this.#grip;
    if (grip?.pointer !== event.pointerId || grip.index === null) return;
    grip.now = this.#board.pointOf(event);
    const leeway = this.#board.scene.pieces[grip.index].at === "set" ? HOLD : SLACK;
    if (!grip.offset && wandered(grip) < leeway[grip.touch ? "touch" : "mouse"]) return;
    grip.offset ??= this.#lift(grip, grip.index);
    this.carry();
  }

  /** Shows the piece in the hand, if any, and where it would land. */
  carry() {
    const grip = this.#grip;
    if (!grip?.offset || grip.index === null) return;
    const { point, pose, away } = this.#landing(grip, grip.index);
    const view = this.#board.views[grip.index];
    view.moveTo(point);
    view.foretell(pose && { point: toPixels(this.#board.layout, [pose.x, pose.y]), pose });
    this.#board.tray.classList.toggle("ready", away && this.#board.scene.pieces[grip.index].at !== "tray");
  }

  /** @param {PointerEvent} event */
  #release(event) {
    const grip = this.#grip;
    if (grip?.pointer !== event.pointerId) return;
    this.#releasedAt = event.timeStamp;
    this.#lastTap = null;
    this.#drag(event);
    const { index } = grip;
    if (index === null) {
      if (distance(grip.start, this.#board.pointOf(event)) < 2 * SLACK.touch) this.#tapPlace(grip.start);
    } else if (!grip.offset && wandered(grip) >= SLACK[grip.touch ? "touch" : "mouse"]) {
      this.#table.choose(index); // a slip is no tap, which might turn it out of its place
    } else if (!grip.offset) {
      this.#lastTap = { index, point: grip.start, time: event.timeStamp };
      this.#tapPiece(index);
    } else {
      const { point, away } = this.#landing(grip, index);
      const [x, y] = toUnits(this.#board.layout, point);
      this.#table.move(
        away ? { type: "return", index } : { type: "drop", index, x, y, reach: this.#reach() },
      );
    }
    this.letGo();
  }

  /** @param {Grip} grip @param {number} index @returns {Point} */
  #lift(grip, index) {
    const board = this.#board;
    const piece = board.scene.pieces[index];
    const [x, y] = minus(board.placeOf(index), grip.start);
    const growth = piece.at === "tray" ? board.layout.unit / board.layout.trayUnit : 1;
    const shape = board.layout.shapes[index];
    const rise = boxOf(cornersOf(shape, { ...piece, x: 0, y: 0 })).bottom * board.layout.unit + CLEARANCE;
    /** @type {Point} */
    const offset = grip.touch ? [0, -rise] : [x * growth, y * growth];
    board.held = index;
    this.#table.choose(index);
    board.views[index].glideFrom(minus([x, y], offset));
    sound("lift");
    return offset;
  }

  /** Where the held piece is, where it would snap to, and whether it would go back to the tray. @param {Grip} grip @param {number} index */
  #landing({ now, offset }, index) {
    const { layout, scene } = this.#board;
    const { card, tray } = layout;
    /** @type {Point} */
    const wanted = [now[0] + (offset?.[0] ?? 0), now[1] + (offset?.[1] ?? 0)];
    /** @type {Point} */
    const point = [
      clamp(wanted[0], Math.min(card.left, tray.left), Math.max(card.right, tray.right)),
      clamp(wanted[1], Math.min(card.top, tray.top), Math.max(card.bottom, tray.bottom)),
    ];
    const [x, y] = toUnits(layout, point);
    const { turn, flip } = scene.pieces[index];
    const onCard = within(card, point);
    const pose = onCard ? snap(scene.puzzle, scene.pieces, index, { x, y, turn, flip }, this.#reach()) : null;
    // A finger may be over the tray while its piece is on the foot of the figure.
    const away = !onCard || (within(tray, now) && !(pose && scene.puzzle.outline.length));
    return { point, pose: away ? null : pose, away };
  }

  /** A small card needs a longer reach, for the same steadiness of hand. */
  #reach() {
    const { fineness } = this.#table.puzzle.set;
    return clamp(20 / this.#board.layout.unit, REACH * fineness, LONG_REACH * fineness);
  }

  /** @param {number} index */
  #tapPiece(index) {
    if (index === this.#table.chosen) this.#table.move({ type: "turn", index, by: 1 });
    else this.#table.choose(index);
  }

  /** @param {Point} point */
  #tapPlace(point) {
    const { layout, scene } = this.#board;
    const index = this.#table.chosen;
    if (index === null) return;
    const [x, y] = toUnits(layout, point);
    const { at } = scene.pieces[index];
    const reach = scene.puzzle.outline.length ? TAP_REACH * scene.puzzle.set.fineness : this.#reach();
    if (within(layout.card, point) && at !== "set") this.#table.move({ type: "drop", index, x, y, reach });
    else if (within(layout.tray, point) && at !== "tray") this.#table.move({ type: "return", index });
    else this.#table.choose(null);
  }

  /** A browser draws a touch to the nearest button, but with a piece waiting, a tap in a narrow gap means the gap.
   * @param {number} index @param {Point} point */
  #meantBeside(index, point) {
    const [{ layout, scene }, { chosen }] = [this.#board, this.#table];
    const piece = scene.pieces[index];
    if (chosen === null || scene.pieces[chosen].at === "set" || piece.at !== "set") return false;
    return depthIn(toUnits(layout, point), [cornersOf(layout.shapes[index], piece)]) < 0;
  }

  /** The piece that was just tapped here, though it may have turned out from under the finger.
   * @param {Point} point @param {number} time */
  #tappedAgain(point, time) {
    const last = this.#lastTap;
    const again = last && time - last.time < REPEAT && distance(point, last.point) < SLACK.touch;
    return again && last.index === this.#table.chosen ? last.index : null;
  }
}
