// A service worker that keeps what has been fetched, so that a second visit downloads nothing, and works offline.
// KEPT, above, lists the files of this site. Their names change with their content.
const scope = registration.scope;
const kept = new Set(KEPT.map((path) => new URL(path, scope).href));
const TYPES = { wasm: "application/wasm", js: "text/javascript" };

addEventListener("install", (event) => {
  skipWaiting();
  event.waitUntil(page().catch(() => {}));
});

addEventListener("activate", (event) => event.waitUntil(Promise.all([clients.claim(), forgetOld()])));

addEventListener("fetch", (event) => {
  const address = event.request.url.split(/[?#]/)[0];
  if (kept.has(address)) event.respondWith(file(address));
  else if (address === scope || address === `${scope}index.html`) event.respondWith(page());
});

async function forgetOld() {
  const cache = await caches.open(scope);
  const old = (await cache.keys()).filter(({ url }) => url !== scope && !kept.has(url));
  await Promise.all(old.map((request) => cache.delete(request)));
}

async function file(address) {
  const cache = await caches.open(scope);
  const known = await cache.match(address);
  if (known) return known;
  const fetched = await fetch(address);
  if (!fetched.ok) return fetched;
  // Not every web space knows these types, and a browser insists on them.
  const type = TYPES[address.split(".").pop()] ?? fetched.headers.get("Content-Type") ?? "";
  const response = new Response(await fetched.blob(), { headers: { "Content-Type": type } });
  await cache.put(address, response.clone()).catch(() => {}); // a full disk must not stop the site
  return response;
}

// The server is asked each time whether the page has changed.
async function page() {
  const cache = await caches.open(scope);
  try {
    const response = await fetch(`${scope}index.html`, { cache: "no-cache" });
    // A browser refuses a page that was redirected behind its back, as from index.html to the folder.
    const plain = response.redirected ? new Response(response.body, response) : response;
    if (plain.ok) await cache.put(scope, plain.clone()).catch(() => {});
    return plain;
  } catch (error) {
    return (await cache.match(scope)) ?? Promise.reject(error);
  }
}
