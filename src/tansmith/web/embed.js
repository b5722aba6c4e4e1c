// <tansmith-puzzle>: one puzzle in any page. This is a classic script, and the puzzle is in a frame, so
// that it works from another site with no CORS, and neither page's styles or keys reach the other's.

if (!customElements.get("tansmith-puzzle")) {
  const inner = new URL("embed/index.html", /** @type {HTMLScriptElement} */ (document.currentScript).src);
  const options = ["figure", "help", "theme", "light", "lang"];
  const look = `
    :host { display: block; position: relative; width: 100%; min-height: 460px; max-height: 720px; aspect-ratio: 3 / 2 }
    :host([hidden]) { display: none }
    iframe { position: absolute; width: 100%; height: 100%; border: 0; border-radius: inherit }`;

  customElements.define(
    "tansmith-puzzle",
    class extends HTMLElement {
      static observedAttributes = options;
      #root = this.attachShadow({ mode: "open" });
      /** @type {HTMLIFrameElement | undefined} */
      #frame;

      /** @param {MessageEvent} event */
      #heard = ({ source, origin, data }) => {
        if (
          !this.#frame ||
          source !== this.#frame.contentWindow ||
          origin !== inner.origin ||
          !data?.tansmith
        )
          return;
        this.#frame.title = this.title || data.title;
        const init = { detail: data.detail, bubbles: true, composed: true };
        this.dispatchEvent(new CustomEvent(`tansmith-${data.tansmith}`, init));
      };

      connectedCallback() {
        // Not a <style>, which a page's content security policy may forbid.
        const sheet = new CSSStyleSheet();
        sheet.replaceSync(look);
        this.#root.adoptedStyleSheets = [sheet];
        addEventListener("message", this.#heard);
        this.reset();
      }

      disconnectedCallback() {
        removeEventListener("message", this.#heard);
        this.#frame?.remove();
        this.#frame = undefined;
      }

      /** @param {string} _name @param {string | null} old @param {string | null} value */
      attributeChangedCallback(_name, old, value) {
        if (this.#frame && old !== value) this.reset();
      }

      /** Starts afresh, with the pieces in the tray and the time at 0. */
      reset() {
        const given = new URLSearchParams(options.map((name) => [name, this.getAttribute(name) ?? ""]));
        this.#frame = document.createElement("iframe");
        Object.assign(this.#frame, { src: `${inner}#${given}`, title: this.title || "Puzzle" });
        this.#root.replaceChildren(this.#frame);
      }
    },
  );
}
