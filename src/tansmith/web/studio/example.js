// A figure to show at Solve's door, and a picture of it for those who have none to hand.

import { _ } from "../language.js";
import { boxOf } from "../rules/geometry.js";
import { outlineOf } from "../rules/outline.js";
import { setRings } from "../rules/pieces.js";
import { posesOf } from "../rules/puzzle.js";
import { TANGRAM } from "../rules/sets.js";
import { h } from "../ui/dom.js";
import { pathOf } from "../ui/pictures.js";
import { figureIn } from "./link.js";

export const EXAMPLE = figureIn("share/1/FFxQPdjdUBMf1HRLVs2ZwUhgH5");

/** @returns {Promise<File>} */
export function examplePicture() {
  const outline = outlineOf(setRings(TANGRAM, posesOf(EXAMPLE)));
  const { right, bottom } = boxOf(outline.flat());
  const canvas = h("canvas", { width: 700, height: 700 });
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  pen.fillStyle = "#efe9dc";
  pen.fillRect(0, 0, 700, 700);
  pen.setTransform(100, 0, 0, 100, 350 - 50 * right, 350 - 50 * bottom);
  pen.fillStyle = "#39465e";
  pen.fill(new Path2D(pathOf(outline)));
  return new Promise((done) =>
    canvas.toBlob((blob) => done(new File(blob ? [blob] : [], `${_("An example")}.png`))),
  );
}
