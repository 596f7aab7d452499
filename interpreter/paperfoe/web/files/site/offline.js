// The service worker. It stores a whole edition of the site at once, so old and new files never mix.
// `paperfoe site` writes SETTINGS above this.

const FAMILY = `paperfoe ${registration.scope} `;
const EDITION = FAMILY + SETTINGS.edition;

oninstall = (event) => event.waitUntil(storeEdition());
onactivate = (event) => event.waitUntil(dropOthers());
onfetch = (event) => event.request.method === "GET" && event.respondWith(answer(event.request));

async function storeEdition() {
  const cache = await caches.open(EDITION);
  // Some hosts redirect index.html to its folder, and a browser will not show a stored redirect.
  const files = SETTINGS.files.map((name) => new Request(name, { cache: "no-cache" }));
  await cache.addAll(files);
  const page = await cache.match("index.html");
  await cache.put(
    "index.html",
    new Response(await page.blob(), { headers: { "Content-Type": "text/html" } }),
  );
  // An address of the runtime always holds the same file, so an earlier edition's copy will do.
  const keep = async (address) => {
    const kept = await caches.match(address);
    return kept ? cache.put(address, kept) : cache.add(address);
  };
  await Promise.all(SETTINGS.runtime.map(keep));
  await skipWaiting();
}

async function dropOthers() {
  const others = (await caches.keys()).filter((name) => name.startsWith(FAMILY) && name !== EDITION);
  await Promise.all(others.map((name) => caches.delete(name)));
  await clients.claim();
}

async function answer(request) {
  const address = request.url.split(/[?#]/)[0];
  const cache = await caches.open(EDITION);
  return (
    (await cache.match(address === registration.scope ? "index.html" : address, { ignoreVary: true })) ??
    fetch(request)
  );
}
