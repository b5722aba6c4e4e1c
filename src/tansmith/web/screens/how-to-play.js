import { _, N_ } from "../language.js";
import { cornersOf } from "../rules/pieces.js";
import { TANGRAM } from "../rules/sets.js";
import { openDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { BOXED, laidOut, picture } from "../ui/pictures.js";

/** @import { Ring } from "../rules/geometry.js" */
/** @import { Piece } from "../rules/pieces.js" */

const SIDE = 2 * Math.SQRT2;
/** @type {Ring[]} */
const SQUARE = [
  [
    [0, 0],
    [SIDE, 0],
    [SIDE, SIDE],
    [0, SIDE],
  ],
];

const KEYS = [
  ["1–7", N_("Choose a piece by its number")],
  ["N", N_("Choose the next piece; back with Shift")],
  ["Enter", N_("Set it from the tray")],
  ["← ↑ → ↓", N_("Move it; finely with Shift")],
  ["Q E", N_("Turn left, turn right")],
  ["F", N_("Flip the parallelogram, or the chosen piece of another set")],
  ["S", N_("Step through the spots where it fits; back with Shift")],
  ["Backspace", N_("Return it to the tray")],
  ["Z Y", N_("Undo, redo")],
  ["H G", N_("Hint, guides")],
  ["D", N_("Describe the figure and the pieces to a screen reader")],
];

export function open() {
  const apart = BOXED.map((piece) => ({ ...piece, x: piece.x * 1.22, y: piece.y * 1.22 }));
  const peak = laidOut({ 2: [0, 0, 180] });
  /** @type {Ring} */
  const house = [
    [0, -2 / 3],
    [1, 1 / 3],
    [1, 1.7],
    [-1, 1.7],
    [-1, 1 / 3],
  ];
  const halves = laidOut({ 3: [-0.8, 0.13, 315], 4: [-1.2, -0.27, 135], 5: [0.5, -0.07, 0] });
  const leaning = laidOut({ 6: [0, 0, 0] });
  const mirrored = cornersOf(TANGRAM.shapes[6], { x: 0, y: 1.1, turn: 0, flip: true });
  const tips = [
    tip(
      picture(SQUARE, only(0, 1)),
      _("Large triangles first"),
      _("They are half of the figure, and have the fewest places to go."),
    ),
    tip(
      picture([house], peak),
      _("Read the corners"),
      _("A sharp point takes a triangle or the parallelogram. A right angle may hide one piece or two."),
    ),
    tip(
      picture([], halves),
      _("Count the area"),
      _(
        "In small triangles, a large one is four, and the medium one, the square and the parallelogram are two each.",
      ),
    ),
    tip(
      picture([mirrored], leaning),
      _("Flip the parallelogram"),
      _("No turn makes it lean the other way. If it nearly fits, turn it over."),
    ),
    tip(
      picture(SQUARE, only(0, 1, 2, 5, 6)),
      _("Keep the small triangles for last"),
      _("They fit almost anywhere, so they tell you least."),
    ),
  ];
  const keys = KEYS.flatMap(([names, meaning]) => [
    h("dt", {}, ...names.split(" ").map((name) => h("kbd", {}, name))),
    h("dd", {}, _(meaning)),
  ]);
  openDialog(
    _("How to play"),
    h(
      "div",
      { class: "lead" },
      picture([], apart),
      h(
        "div",
        {},
        h(
          "p",
          {},
          ...stressed(
            _(
              "*Cover the dark figure with all seven pieces.* None may overlap or stick out. Any way that works wins.",
            ),
          ),
        ),
        h(
          "p",
          {},
          _("There are two large triangles, a medium one, two small ones, a square and a parallelogram."),
        ),
        h(
          "p",
          {},
          _("Some figures are for another set of pieces. The rule is the same: use every piece in the tray."),
        ),
      ),
    ),
    h(
      "ul",
      { class: "points" },
      point(
        _(
          "*Drag* a piece onto the figure, or tap it and then tap a place. It snaps in where it fits, and is striped while it does not.",
        ),
      ),
      point(_("*Tap* a piece to choose it, and again to turn it. Drop it on the tray to take it back.")),
      point(
        _(
          "*Hint* places a piece and says why. Guides sketch a whole answer. Finish with neither to earn a star.",
        ),
      ),
    ),
    h("h3", {}, _("Tips")),
    h("ul", { class: "tips" }, ...tips),
    h("h3", {}, _("Keys")),
    h("dl", { class: "keys" }, ...keys),
    h("a", { class: "button", href: "#story" }, _("The story of the tangram")),
  );
}

/** @type {(...indices: number[]) => Piece[]} */
const only = (...indices) =>
  BOXED.map((piece, i) => (indices.includes(i) ? piece : { ...piece, at: "tray" }));

/** What stands between stars is bold. @param {string} text */
const stressed = (text) => text.split("*").map((part, i) => (i % 2 ? h("strong", {}, part) : part));

/** @param {string} text */
const point = (text) => h("li", {}, ...stressed(text));

/** @type {(drawing: Node, title: string, text: string) => HTMLElement} */
const tip = (drawing, title, text) => h("li", {}, drawing, h("p", {}, h("strong", {}, title), ` ${text}`));
