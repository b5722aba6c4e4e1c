// The studio's figures, on the game's own table.

import { _ } from "../language.js";
import { puzzleOf } from "../rules/puzzle.js";
import { playScreen } from "../screens/play.js";
import { graded } from "./api.js";
import { collection } from "./keeping.js";
import { figureIn } from "./link.js";

/** @import { Figure } from "../rules/puzzle.js" */

/** @param {HTMLElement} root @param {string} fragment @param {string} room The one that the player came from, if any. */
export async function playShared(root, fragment, room) {
  const puzzle = await ready(figureIn(fragment), _("A mystery figure"));
  if (!puzzle) return;
  const back = room ? { href: room, label: _("Studio") } : undefined;
  const onward = { href: `#studio/design/${fragment}`, label: _("Open it in the studio") };
  return playScreen(root, puzzle, {
    shelf: room ? _("From the studio") : _("Shared with you"),
    back,
    next: room ? { href: room, label: _("Back to the studio") } : onward,
  });
}

/** @param {HTMLElement} root @param {string} id @param {number} number Counted from 1. */
export async function playPacked(root, id, number) {
  const { name, figures } = collection.contents(id);
  if (!figures[number - 1]) throw new Error(_("That figure is not in a pack on this device."));
  const href = `#studio/collect/${id}`;
  const onward = { href: `#studio/play/${id}/${number + 1}`, label: _("Next figure") };
  const puzzle = await ready(figures[number - 1], _("Figure {number}", { number }));
  if (!puzzle) return;
  return playScreen(root, puzzle, {
    shelf: _("{name} · {number} of {count}", { name, number, count: figures.length }),
    back: { href, label: _("Pack") },
    next: number < figures.length ? onward : { href, label: _("Back to the pack") },
  });
}

/** Hints give their reasons only for a graded figure, but a busy server must not hold up a game.
 * Gives false if the player has left meanwhile. @param {Figure} figure @param {string} unnamed */
async function ready(figure, unnamed) {
  const asked = location.hash;
  const [whole] = await graded([figure], AbortSignal.timeout(4000));
  return location.hash === asked && puzzleOf({ ...whole, name: figure.name || unnamed });
}
