// A game on a board, with its buttons, keys and voice. It saves nothing: that is for whoever lays the table.

import { _, ngettext, pgettext, together } from "../language.js";
import { isDone, newGame, play } from "../rules/game.js";
import { guideFor, hintFor } from "../rules/hints.js";
import { counted } from "../rules/names.js";
import { inTray } from "../rules/pieces.js";
import {
  adviceAfter,
  describeFigure,
  describeGuides,
  describeHint,
  describeMove,
  describePiece,
} from "../rules/words.js";
import { button, h } from "../ui/dom.js";
import { sound } from "../ui/sound.js";
import { Board } from "./board.js";
import { Hand } from "./hand.js";
import { pressKey } from "./keys.js";

/** @import { Game, Move } from "../rules/game.js" */
/** @import { Piece } from "../rules/pieces.js" */
/** @import { Puzzle } from "../rules/puzzle.js" */
/** @import { ICONS } from "../ui/icons.js" */

/** @typedef {{go: (way: "undo" | "redo") => void, can: (way: "undo" | "redo") => boolean}} Undoing A history to use in place of the game's. */

export class Table {
  /** @type {number | null} */
  chosen = null;
  /** The piece that the note speaks of. @type {number | null} */
  #hinted = null;
  #voice = h("p", { class: "unseen", role: "status", "aria-live": "polite", "aria-atomic": "true" });
  #keys = (/** @type {KeyboardEvent} */ event) => pressKey(this, event);
  #onChange;
  #undoing;
  #tools;

  /** @param {{puzzle: Puzzle, pieces?: Piece[], game?: Game, onChange?: (game: Game, move: Move) => void, undoing?: Undoing, help?: boolean}} options */
  constructor({
    puzzle,
    pieces = inTray(puzzle.set),
    game = newGame(pieces),
    onChange,
    undoing,
    help = true,
  }) {
    this.board = new Board(puzzle);
    this.hand = new Hand(this);
    this.puzzle = puzzle;
    this.game = game;
    this.hasHelp = help && puzzle.answers.length > 0;
    this.#onChange = onChange;
    this.#undoing = undoing;
    this.#tools = this.#makeTools();
    const { undo, redo, left, right, flip, hint, guides, spot, back } = this.#tools;
    const groups = [[undo, redo], [left, right, flip], ...(this.hasHelp ? [[hint, guides]] : [])];
    const tools = h(
      "div",
      { class: "tools" },
      ...groups.map((group) => h("div", { class: "group" }, ...group)),
    );
    // These two are for those who can neither drag nor reach a keyboard. They show when they have the focus.
    const more = h("div", { class: "more" }, puzzle.answers.length > 0 && spot, back);
    // As an application, so that screen readers pass the letter keys on.
    const inner = h(
      "div",
      { class: "cloth", role: "application", "aria-label": _("Puzzle table") },
      this.board.element,
      tools,
      more,
    );
    this.element = h("div", { class: "table" }, inner, this.#voice);
    this.element.addEventListener("pointerdown", () => this.element.classList.remove("keyed"));
    document.addEventListener("keydown", this.#keys);
    this.draw();
  }

  /** @param {Move} move */
  move(move) {
    const { puzzle, game: before } = this;
    if (this.board.scene.done) return;
    if (!["turn", "flip", "guides"].includes(move.type)) this.hand.letGo();
    if (this.#undoing && (move.type === "undo" || move.type === "redo")) return this.#undoing.go(move.type);
    const hint = move.type === "hint" ? hintFor(puzzle, before.pieces) : null;
    this.game = play(puzzle, before, move, this.board.visible());
    if (this.game.pieces !== before.pieces) this.#hinted = hint?.index ?? null;
    if (hint || move.type === "clear" || isDone(puzzle, this.game.pieces)) this.chosen = null;
    const note = hint ? describeHint(puzzle, hint) : adviceAfter(puzzle, move, this.game.pieces);
    // Before drawing, since making way for a note would cut short the pieces' glide.
    if (this.game.pieces !== before.pieces) this.board.write(note);
    this.draw();
    this.hand.carry();
    if (hint) {
      this.say(`${note} ${describePiece(puzzle, hint.pieces, hint.index)}`);
      this.board.views[hint.index].gleam(350);
    } else {
      this.say(describeMove(puzzle, before, move, this.game));
    }
    if (this.game === before) return;
    const moved = hint?.index ?? ("index" in move ? move.index : null);
    const turning = moved === null || ["turn", "flip", "nudge"].includes(move.type);
    sound(turning ? "turn" : this.game.pieces[moved].at);
    this.#onChange?.(this.game, move);
  }

  /** @param {(index: number) => Move} moveFor */
  moveChosen(moveFor) {
    const total = this.game.pieces.length;
    if (this.chosen === null)
      this.show(_("Choose a piece first: tap one, or press 1 to {total}.", { total }));
    else this.move(moveFor(this.chosen));
  }

  /** Flips the chosen piece. If flipping changes only one shape of the set, that is the one that is meant. */
  flip() {
    const [{ shapes, kinds }, { pieces }] = [this.puzzle.set, this.game];
    const handed = [...shapes.keys()].filter((i) => shapes[i].handed);
    if (!handed.length) return this.show(_("Every piece of this set is the same on both sides."));
    if (!handed.includes(this.chosen ?? -1) && kinds.filter((shape) => shape.handed).length === 1)
      this.choose(handed.find((i) => pieces[i].at !== "set") ?? handed[0]);
    if (this.chosen !== null && !handed.includes(this.chosen))
      this.show(_("This piece is the same on both sides."));
    else this.moveChosen((index) => ({ type: "flip", index }));
  }

  /** @param {number | null} index */
  choose(index) {
    if (this.board.scene.done) return;
    const { puzzle, game, board } = this;
    this.chosen = index;
    this.draw();
    if (index === null) return this.say(_("No piece is chosen."));
    // The keys act on the focused piece, so the focus must not stay behind on another.
    if (board.element.contains(document.activeElement))
      board.views[index].element.focus({ preventScroll: true });
    const guide = game.guides ? describeGuides(puzzle, game.pieces, index) : "";
    this.say(together(describePiece(puzzle, game.pieces, index), _("It is chosen."), guide));
  }

  /** Tells a newcomer what to do. */
  greet() {
    const { puzzle, game, board } = this;
    const total = game.pieces.length;
    if (game.pieces.every((piece) => piece.at === "tray"))
      board.write(
        ngettext(
          "Drag the piece onto the figure. Tap it to choose it, and again to turn it.",
          "Drag all {n} pieces onto the figure. Tap one to choose it, and again to turn it.",
          total,
          { n: counted(total) },
        ),
      );
    const keys = board.scene.done
      ? _("It is finished.")
      : _(
          "Press 1 to {total} to choose a piece, S to step through its spots, and D to hear where everything is.",
          { total },
        );
    // A live region is heard only when it changes, so it must be on the page first.
    requestAnimationFrame(
      () => this.game === game && this.chosen === null && this.say(`${describeFigure(puzzle)} ${keys}`),
    );
  }

  /** Starts from another game, without telling `onChange`. @param {Game} game */
  load(game) {
    this.game = game;
    this.chosen = this.#hinted = null;
    this.draw();
  }

  describe() {
    const { puzzle, game } = this;
    const pieces = game.pieces.map((_unused, i) => `${i + 1}. ${describePiece(puzzle, game.pieces, i)}`);
    const guides = game.guides ? [describeGuides(puzzle, game.pieces)] : [];
    this.say([describeFigure(puzzle), ...pieces, ...guides].join(" "));
  }

  /** Writes on the card, and says it too. @param {string} text @param {string} [unwritten] */
  show(text, unwritten = "") {
    this.board.write(text);
    this.say(`${text} ${unwritten}`.trim());
  }

  /** @param {string} text */
  say(text) {
    // A screen reader passes over words that have not changed.
    this.#voice.textContent = text === this.#voice.textContent ? `${text}\u00a0` : text;
  }

  /** Adds to what was just said. @param {string} text */
  append(text) {
    this.#voice.append(` ${text}`);
  }

  draw() {
    const { puzzle, game, chosen } = this;
    const done = isDone(puzzle, game.pieces);
    const guides = game.guides && !done ? guideFor(puzzle, game.pieces).map((spot) => spot.ring) : [];
    this.board.draw({ puzzle, pieces: game.pieces, chosen, hinted: this.#hinted, guides, done });
    const { undo, redo } = this.#tools;
    const canUndo = this.#undoing?.can("undo") ?? game.past.length > 0;
    const canRedo = this.#undoing?.can("redo") ?? game.future.length > 0;
    for (const tool of Object.values(this.#tools)) {
      const idle = done || (tool === undo && !canUndo) || (tool === redo && !canRedo);
      // Not `disabled`, which would drop the focus of someone who has just undone their last move.
      tool.setAttribute("aria-disabled", String(idle));
    }
    this.#tools.guides.setAttribute("aria-pressed", String(game.guides));
  }

  close() {
    document.removeEventListener("keydown", this.#keys);
    this.board.close();
  }

  #makeTools() {
    /** @type {(label: string, icon: keyof typeof ICONS, key: string, act: () => void, inFull?: string) => HTMLButtonElement} */
    const tool = (label, icon, key, act, inFull = label) =>
      button(label, icon, () => this.board.scene.done || act(), {
        class: "tool",
        title: `${inFull} (${key})`,
        "aria-label": inFull !== label && inFull,
        "aria-keyshortcuts": key,
      });
    return {
      undo: tool(pgettext("tool", "Undo"), "undo", "Z", () => this.move({ type: "undo" })),
      redo: tool(pgettext("tool", "Redo"), "redo", "Y", () => this.move({ type: "redo" })),
      left: tool(
        pgettext("tool", "Turn left"),
        "left",
        "Q",
        () => this.moveChosen((index) => ({ type: "turn", index, by: -1 })),
        _("Turn left"),
      ),
      right: tool(
        pgettext("tool", "Turn right"),
        "right",
        "E",
        () => this.moveChosen((index) => ({ type: "turn", index, by: 1 })),
        _("Turn right"),
      ),
      flip: tool(pgettext("tool", "Flip"), "flip", "F", () => this.flip()),
      hint: tool(pgettext("tool", "Hint"), "hint", "H", () => this.move({ type: "hint" })),
      guides: tool(pgettext("tool", "Guides"), "guides", "G", () => this.move({ type: "guides" })),
      spot: tool(_("Next spot"), "spot", "S", () =>
        this.moveChosen((index) => ({ type: "spot", index, by: 1 })),
      ),
      back: tool(_("Return to tray"), "tray", "Backspace", () =>
        this.moveChosen((index) => ({ type: "return", index })),
      ),
    };
  }
}
