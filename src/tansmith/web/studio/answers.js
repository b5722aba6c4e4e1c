// A figure's answers, a page each, and its explanation, a step each.

import { meet } from "../rules/geometry.js";
import { inTray } from "../rules/pieces.js";
import { posesOf, puzzleOf } from "../rules/puzzle.js";
import { h, svg } from "../ui/dom.js";
import { pathOf, picture } from "../ui/pictures.js";
import { ask } from "./api.js";
import { packText } from "./pack-file.js";
import { busy, iconAction, messageOf, problem, switcher } from "./widgets.js";

/** @import { Ring, Side } from "../rules/geometry.js" */
/** @import { Figure, Puzzle } from "../rules/puzzle.js" */
/** @typedef {{corners: Ring, action: string, reason: string, side: Side | null, lines: Side[]}} Step */

/** `current` gives the figure with the answer on show as its first. @param {Figure} figure @param {AbortSignal} signal */
export function answersCard(figure, signal) {
  const puzzle = puzzleOf(figure);
  const [stage, label, words] = [h("div", { class: "easel" }), h("span"), h("div", { class: "reasoning" })];
  const [back, on] = [
    iconAction("Previous", "back", () => turn(-1)),
    iconAction("Next", "on", () => turn(1)),
  ];
  /** @type {Step[] | undefined} */
  let steps;
  let [mode, answer, step] = ["answers", 0, 0];

  /** @param {number} by */
  function turn(by) {
    if (mode === "answers") answer = (answer + by + figure.answers.length) % figure.answers.length;
    else if (steps) step = (step + by + steps.length) % steps.length;
    draw();
  }

  function draw() {
    back.disabled = on.disabled = mode === "answers" ? figure.answers.length < 2 : !steps;
    if (mode === "answers") {
      stage.replaceChildren(picture(puzzle.outline, posesOf(figure, answer)));
      label.textContent =
        figure.answers.length > 1 ? `Answer ${answer + 1} of ${figure.answers.length}` : "The only answer";
      words.replaceChildren();
    } else if (steps) {
      stage.replaceChildren(stepPicture(puzzle, steps.slice(0, step + 1)));
      label.textContent = `Step ${step + 1} of ${steps.length}`;
      words.replaceChildren(h("p", {}, h("strong", {}, steps[step].action), " ", steps[step].reason));
    }
  }

  /** @param {string} chosen */
  async function change(chosen) {
    mode = chosen;
    draw();
    if (mode === "answers" || steps) return;
    words.replaceChildren(busy("Working out the steps…"));
    try {
      steps = (await ask("explain", packText({ name: "", figures: [figure] }), { signal })).results[0].steps;
      draw();
    } catch (error) {
      words.replaceChildren(problem(messageOf(error)));
    }
  }

  draw();
  const element = h(
    "section",
    { class: "sheet panel answers" },
    switcher("Show", { answers: "Answers", steps: "Step by step" }, mode, change),
    stage,
    h("div", { "aria-live": "polite" }, h("div", { class: "pager" }, back, label, on), words),
  );
  const current = () => ({
    ...figure,
    answers: [figure.answers[answer], ...figure.answers.filter((_, i) => i !== answer)],
  });
  return { element, current };
}

/** The pieces so far, and what the last step's reason points to. @param {Puzzle} puzzle @param {Step[]} steps */
function stepPicture(puzzle, steps) {
  const pieces = inTray();
  let newest = 0;
  for (const { corners } of steps) {
    const spot = puzzle.spots.find(
      ({ ring }) => ring.length === corners.length && ring.every((p) => corners.some((q) => meet(p, q))),
    );
    if (!spot) continue;
    newest = spot.kind + Number(pieces[spot.kind].at === "set");
    pieces[newest] = { ...spot, at: "set" };
  }
  const { corners, side, lines } = steps[steps.length - 1];
  const drawing = picture(puzzle.outline, pieces);
  drawing.classList.add("step");
  for (const path of drawing.querySelectorAll(`[class^=wood]:not(.wood-${newest})`))
    path.classList.add("earlier");
  drawing.append(
    svg("path", { class: "newest", d: pathOf([corners]) }),
    ...lines.map(([[x1, y1], [x2, y2]]) => svg("line", { class: "extension", x1, y1, x2, y2 })),
    ...(side
      ? [
          svg("path", { class: "pointer", d: pathOf([side]) }),
          svg("circle", { class: "peg", cx: side[0][0], cy: side[0][1], r: 0.1 }),
        ]
      : []),
  );
  return drawing;
}
