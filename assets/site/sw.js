// Keeps one release of the site for offline use. The page is asked of the network first, and names
// its code by a folder that changes with every release, so old and new code never meet.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const FAMILY = `teban ${worker.registration.scope} `;
const CACHE = `${FAMILY}{{app}}`;
const FILES = "{{files}}".split(" ").filter((path) => path !== "sw.js" && path !== "index.html");
/** These are kept from when they are first used. */
const isData = (/** @type {string} */ path) => path.startsWith("{{app}}/data/");
const NETWORK_PATIENCE_MS = 3000;

worker.addEventListener("install", (event) => event.waitUntil(keepRelease()));
// A new worker waits until the old release's tabs have closed, since they may still need its files.
worker.addEventListener("activate", (event) => event.waitUntil(dropOldReleases()));
worker.addEventListener("fetch", (event) => {
  const { request } = event;
  const path = request.url.slice(worker.registration.scope.length).split(/[?#]/)[0];
  if (request.method !== "GET" || !request.url.startsWith(worker.registration.scope)) return;
  if (path === "" || path === "index.html") event.respondWith(page());
  else if (FILES.includes(path)) event.respondWith(kept(path).then((response) => response ?? fetchAndKeep(path)));
});

async function keepRelease() {
  const home = await fetch("./", { cache: "no-cache" });
  if (!(await home.clone().text()).includes("{{app}}")) throw new Error("The host is between two releases.");
  const cache = await caches.open(CACHE);
  // The page has just loaded the code, which never changes at its address.
  const request = (/** @type {string} */ path) =>
    new Request(path, path.startsWith("{{app}}/") ? {} : { cache: "no-cache" });
  await cache.addAll(FILES.filter((path) => !isData(path)).map(request));
  await cache.put("./", new Response(home.body, { headers: home.headers }));
}

async function dropOldReleases() {
  const old = (await caches.keys()).filter((name) => name.startsWith(FAMILY) && name !== CACHE);
  await Promise.all(old.map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/** @param {string} path */
function kept(path) {
  return caches.match(path, { cacheName: CACHE, ignoreVary: true });
}

/** @param {string} path */
async function fetchAndKeep(path) {
  const response = await fetch(path);
  if (response.ok) await (await caches.open(CACHE)).put(path, response.clone()).catch(() => {});
  return response;
}

async function page() {
  const asked = fetch("./", { cache: "no-cache", redirect: "manual" });
  const late = new Promise((resolve) => setTimeout(resolve, NETWORK_PATIENCE_MS));
  const fresh = /** @type {Response | undefined} */ (await Promise.race([asked.catch(() => undefined), late]));
  if (fresh?.ok || fresh?.type === "opaqueredirect") return fresh;
  return (await kept("./")) ?? asked;
}
