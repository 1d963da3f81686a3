// Pyodide, in a worker. It fetches only the book's own files, and keeps them for other chapters.

const FOLDER = new URL("python/", import.meta.url);
const AT_THE_START = ["wasm", "stdlib", "numpy", "svmcore"];
/** @type {Record<string, string>} */
const LATER = { sympy: "SymPy, for formulas", markdown_it: "the questions' text" };
const QUICK_START = 3000; // milliseconds. A device that takes longer gets longer limits.
const realFetch = fetch;
/** @type {Record<string, {name: string, size: number}>} */
let files;
/** @type {any} Pyodide, which is fetched with the book and has no types here. */
let python;
/** @type {{handle(request: string): string}} */
let session;

/** @param {string} part */
const address = (part) => new URL(files[part].name, FOLDER).href;

// A page that is not on HTTPS has no store of its own, and relies on the browser's cache.
const store = self.caches?.open(`svm-python ${FOLDER}`).catch(() => null);

async function forgetOldFiles() {
  const current = Object.keys(files).map(address);
  for (const old of (await (await store)?.keys()) ?? []) {
    if (!current.includes(old.url)) (await store)?.delete(old);
  }
}

/** @type {(part: string, onBytes: (count: number) => void) => Promise<Blob>} */
async function download(part, onBytes) {
  const [url, { name, size }] = [address(part), files[part]];
  const kept = await (await store)?.match(url);
  const response = kept ?? (await realFetch(url, { cache: "force-cache" }).catch(() => null));
  if (!response?.ok || !response.body) throw new Error(`The file ${name} did not arrive`);
  const chunks = [];
  const reader = response.body.getReader();
  for (let read = await reader.read(); !read.done; read = await reader.read()) {
    chunks.push(read.value);
    onBytes(read.value.length);
  }
  const blob = new Blob(chunks);
  if (blob.size !== size) {
    await realFetch(url, { cache: "reload" }); // or the browser would keep the bad copy
    throw new Error(`The file ${name} arrived damaged`);
  }
  if (!kept) await (await store)?.put(url, new Response(blob)).catch(() => {}); // a full disk
  return blob;
}

/** @type {(parts: string[], what: string) => Promise<Blob[]>} */
function downloadAll(parts, what) {
  const total = parts.reduce((sum, part) => sum + files[part].size, 0);
  const loading = `Loading ${what} (${(total / 1e6).toFixed(1)} MB, only once)`;
  let [arrived, told] = [0, 0];
  postMessage({ loading, fraction: 0 });
  /** @param {number} count */
  function onBytes(count) {
    arrived += count;
    if (arrived - told <= total / 50) return;
    told = arrived;
    postMessage({ loading, fraction: arrived / total });
  }
  return Promise.all(parts.map((part) => download(part, onBytes)));
}

/** @param {Blob} blob */
async function unpack(blob) {
  const extractDir = python.runPython("import site; site.getsitepackages()[0]");
  python.unpackArchive(await blob.arrayBuffer(), "zip", { extractDir });
}

/** @param {{python: {files: typeof files, lock: object}}} page */
async function start(page) {
  files = page.python.files;
  const [[wasm, stdlib, ...libraries], { loadPyodide }, glue] = await Promise.all([
    downloadAll(AT_THE_START, "Python"),
    import(address("loader")),
    import(address("glue")),
  ]);
  postMessage({ loading: "Starting Python" });
  const began = performance.now();
  const unzipped = wasm.stream().pipeThrough(new DecompressionStream("gzip"));
  const headers = { "Content-Type": "application/wasm" };
  // Pyodide asks for its two large files by their usual names. If one fails, it only warns.
  self.fetch = async (url) =>
    String(url).endsWith(".wasm") ? new Response(unzipped, { headers }) : new Response(stdlib);
  const { warn } = console;
  console.warn = (error) => error instanceof Error && postMessage({ failure: error.message });
  python = await loadPyodide({
    indexURL: FOLDER.href,
    packageBaseUrl: FOLDER.href,
    lockFileContents: page.python.lock,
    createPyodideModule: glue.default,
    stdin: () => null,
  });
  console.warn = warn;
  self.fetch = realFetch;
  for (const library of libraries) await unpack(library);
  const { Session } = python.pyimport("lessonkit.page.session");
  const slowness = Math.max(1, (performance.now() - began) / QUICK_START);
  session = Session(JSON.stringify(page), python.toPy(Object.keys(LATER)), slowness);
  postMessage({ slowness });
  forgetOldFiles();
}

// Python stops when it wants a library that is not here yet, and is then asked again.
/** @param {object} request */
async function answer(request) {
  for (let reply; ; ) {
    postMessage({ running: true });
    try {
      reply = session.handle(JSON.stringify(request));
    } catch (error) {
      return postMessage({ crash: /** @type {Error} */ (error).message.trim().split("\n").at(-1) });
    }
    if (!reply.startsWith('{"wants"')) return postMessage({ reply });
    const { wants } = JSON.parse(reply);
    const [library] = await downloadAll([wants], LATER[wants]);
    postMessage({ loading: `Starting ${LATER[wants]}` });
    await unpack(library);
    python.runPython(`import importlib; importlib.invalidate_caches(); import ${wants}`);
  }
}

self.onmessage = ({ data: { page, request } }) =>
  (page ? start(page) : answer(request)).catch((error) => postMessage({ failure: error.message }));
