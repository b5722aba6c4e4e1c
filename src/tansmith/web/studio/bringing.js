// The ways to bring a file in: choosing, dropping, pasting and photographing.

import { _ } from "../language.js";
import { openDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { notify } from "../ui/notices.js";
import { action } from "./widgets.js";

/** @typedef {(files: File[]) => void} Taker */

/** Marks a drag that began in the page, which brings nothing in. */
const OWN_DRAG = "application/x-tansmith";

/** @param {Taker} take @param {Record<string, string | boolean>} [attributes] Those of a file input. */
export function choose(take, attributes = {}) {
  const input = h("input", { type: "file", hidden: true, ...attributes });
  input.addEventListener("change", () => take([...(input.files ?? [])]));
  // Safari loses the choice of an input that is not in the page.
  for (const type of ["change", "cancel"]) input.addEventListener(type, () => input.remove());
  document.body.append(input);
  input.click();
}

/** Takes whatever is dropped or pasted anywhere in the page. @param {HTMLElement} room @param {AbortSignal} signal @param {Taker} take */
export function catchFiles(room, signal, take) {
  /** @type {(event: Event, data: DataTransfer | null) => void} */
  const caught = ({ target }, data) => {
    room.classList.remove("hovered");
    if (!data || document.querySelector("dialog[open]")) return;
    const text =
      target instanceof HTMLInputElement || data.types.includes(OWN_DRAG) ? "" : data.getData("text/plain");
    const link = /#(share\/\S+)\s*$/.exec(text);
    if (data.files.length) take([...data.files]);
    else if (link) location.assign(`#studio/design/${link[1]}`);
    else if (text.trim()) take([new File([text.trim()], _("Pasted text"))]);
  };
  addEventListener("drop", (event) => caught(event, event.dataTransfer), { signal });
  addEventListener("paste", (event) => caught(event, event.clipboardData), { signal });
  addEventListener("dragstart", (event) => event.dataTransfer?.setData(OWN_DRAG, "1"), { signal });
  addEventListener(
    "dragover",
    (event) => room.classList.toggle("hovered", event.dataTransfer?.types.includes("Files")),
    { signal },
  );
  addEventListener("dragleave", () => room.classList.remove("hovered"), { signal });
}

/** A phone has a better camera app than ours. @param {Taker} take */
export async function photograph(take) {
  if (!navigator.mediaDevices || matchMedia("(pointer: coarse)").matches) {
    return choose(take, { accept: "image/*", capture: "environment" });
  }
  const wish = { video: { facingMode: "environment", width: { ideal: 1920 } } };
  const stream = await navigator.mediaDevices.getUserMedia(wish).catch(() => null);
  if (!stream)
    return notify(
      _("There is no camera, or the browser may not use it. Choose a photo from a file instead."),
    );
  const video = h("video", { autoplay: true, playsinline: true, "aria-label": _("What the camera sees") });
  Object.assign(video, { srcObject: stream, muted: true });
  const snap = () => {
    if (!video.videoWidth) return;
    const canvas = h("canvas", { width: video.videoWidth, height: video.videoHeight });
    canvas.getContext("2d")?.drawImage(video, 0, 0);
    canvas.toBlob((blob) => blob && take([new File([blob], `${_("Photo")}.jpg`)]), "image/jpeg", 0.92);
    dialog.close();
  };
  const dialog = openDialog(
    _("Take a photo"),
    video,
    h("p", { class: "aside" }, _("Show the whole figure, flat and on a plain background.")),
    h("div", { class: "row" }, action(_("Take it"), "camera", snap, "primary")),
  );
  dialog.addEventListener("close", () => {
    for (const track of stream.getTracks()) track.stop();
  });
}
