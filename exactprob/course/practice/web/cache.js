// A service worker that keeps what has been fetched, so a second visit downloads nothing and works offline.
// KEPT, above, lists the files of this site. Their names change with their content.
const scope = registration.scope;
const kept = new Set(KEPT.map((path) => new URL(path, scope).href));
// Also the files of a newer site, which the page asks for before the newer service worker has taken over.
const OURS = /^(files\/\w+-[0-9a-f]{12}\.\w+|pyodide-[\d.]+\/[^/]+)$/;

addEventListener("install", (event) => {
  skipWaiting();
  event.waitUntil(page(`${scope}index.html`, "follow").catch(() => {}));
});

addEventListener("activate", (event) => event.waitUntil(Promise.all([clients.claim(), forgetOld()])));

addEventListener("fetch", (event) => {
  const address = event.request.url.split(/[?#]/)[0];
  const path = address.startsWith(scope) ? address.slice(scope.length) : null;
  if (OURS.test(path)) event.respondWith(file(address));
  else if (path === "" || path === "index.html") event.respondWith(page(event.request.url, "manual"));
});

async function forgetOld() {
  const cache = await caches.open(scope);
  const old = (await cache.keys()).filter(({ url }) => url !== scope && !kept.has(url));
  await Promise.all(old.map((request) => cache.delete(request)));
}

// A full disk must not stop the site.
async function keep(address, response) {
  const cache = await caches.open(scope);
  await cache.put(address, response.clone()).catch(() => {});
}

async function file(address) {
  const known = await caches.match(address, { cacheName: scope });
  if (known) return known;
  const fetched = await fetch(address, { cache: "no-store" }); // the browser's own cache would keep a bad one
  if (!fetched.ok) return fetched;
  const content = await fetched.blob();
  if (await isWholePage(content)) return Response.error();
  // Not every web space knows a script by its name, and a browser insists on its type.
  const type = address.endsWith(".js") ? "text/javascript" : content.type;
  const response = new Response(content, { headers: { "Content-Type": type } });
  await keep(address, response);
  return response;
}

// None of our files is one. So it is a login or an error in the file's place, and must not be kept for ever.
async function isWholePage(content) {
  return /^\s*<(!doctype|html)/i.test(await content.slice(0, 200).text());
}

// The server is asked each time whether the page has changed. A redirect, as to a login, is the browser's.
async function page(address, redirect) {
  try {
    const response = await fetch(address, { cache: "no-cache", redirect });
    // A browser refuses a page that was redirected behind its back, so a plain copy is kept.
    if (response.ok) await keep(scope, new Response(response.clone().body, response));
    return response;
  } catch (error) {
    return (await caches.match(scope, { cacheName: scope })) ?? Promise.reject(error);
  }
}
