// Keeps the site for play offline. The network comes first, so a changed site shows at once.
// The library's files are kept only once they are asked for, and of the languages only those that are chosen.

// Both are filled in when the site is made.
const STAMP = "";
/** @type {string[]} */
const FILES = [];

const PATIENCE = 3000;
const worker = /** @type {any} */ (globalThis);
const { scope } = worker.registration;
// Sites under other paths of the same host keep their own.
const SHELF = `tansmith ${scope} `;
const code = new URL(location.href).searchParams.get("words");
const kept = new Set(
  [...FILES, ...(code ? [`words/${code}.json`] : [])].map((path) => new URL(path, scope).href),
);
let slowUntil = 0;

worker.addEventListener("install", (/** @type {any} */ event) => {
  const requests = [...kept].map((url) => new Request(url, { cache: "no-cache" }));
  event.waitUntil(
    caches
      .open(SHELF + STAMP)
      .then((cache) => cache.addAll(requests))
      .then(() => worker.skipWaiting()),
  );
});

worker.addEventListener("activate", (/** @type {any} */ event) => event.waitUntil(takeOver()));

worker.addEventListener("fetch", (/** @type {any} */ event) => {
  const url = event.request.url.replace(/[?#].*/, "").replace(/\/index\.html$/, "/");
  if (event.request.method !== "GET") return;
  if (kept.has(url) || url.startsWith(`${scope}words/`)) event.respondWith(answer(event.request, url));
  else if (url.startsWith(`${scope}library/`)) event.respondWith(borrow(url));
});

async function takeOver() {
  const old = (await caches.keys()).filter((name) => name.startsWith(SHELF) && name !== SHELF + STAMP);
  await Promise.all([...old.map((name) => caches.delete(name)), worker.clients.claim()]);
}

/** These are named by their content, so a copy is never stale. @param {string} url */
async function borrow(url) {
  const cache = await caches.open(SHELF + STAMP);
  const copy = await cache.match(url);
  if (copy) return copy;
  const reply = await fetch(url);
  const isJson = reply.ok && reply.headers.get("Content-Type")?.includes("json");
  if (isJson) await cache.put(url, reply.clone()).catch(() => {}); // a full device still plays
  return reply;
}

/** @param {Request} request @param {string} url */
async function answer(request, url) {
  const copy = await caches.match(url, { cacheName: SHELF + STAMP });
  if (!copy) return fetch(request);
  if (Date.now() < slowUntil) return copy;
  try {
    const reply = await fetch(url, { cache: "no-cache", signal: AbortSignal.timeout(PATIENCE) });
    return reply.ok && !reply.redirected ? new Response(await reply.blob(), reply) : copy;
  } catch (error) {
    // On a poor connection, do not wait again for each file.
    if (error instanceof Error && error.name !== "TypeError") slowUntil = Date.now() + 10 * PATIENCE;
    return copy;
  }
}
