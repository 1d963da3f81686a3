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
/** @type {any} A Session of session.py. */
let session;
let slowness = 1;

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
  const kept = await self.caches?.match(url).catch(() => null); // also the service worker's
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
const unzipped = (blob) => blob.stream().pipeThrough(new DecompressionStream("gzip"));

/** @param {Blob} blob */
const bytesOf = async (blob) => new Uint8Array(await new Response(unzipped(blob)).arrayBuffer());

/** @type {(blob: Blob) => Promise<Uint8Array>} Few browsers can undo Zstandard, so Python does. */
async function zipOf(blob) {
  const packed = python.toPy(new Uint8Array(await blob.arrayBuffer()));
  const plain = python.pyimport("compression.zstd").decompress(packed);
  const bytes = plain.toJs();
  packed.destroy();
  plain.destroy();
  return bytes;
}

/** @param {{python: {files: typeof files, lock: object}}} page */
async function start(page) {
  files = page.python.files;
  const [[wasm, stdlib, numpy, ours], { loadPyodide }, glue] = await Promise.all([
    downloadAll(AT_THE_START, "Python"),
    import(address("loader")),
    import(address("glue")),
  ]);
  postMessage({ loading: "Starting Python" });
  const began = performance.now();
  const headers = { "Content-Type": "application/wasm" };
  // Pyodide asks for its two large files by their usual names. If one fails, it only warns.
  self.fetch = async (url) =>
    String(url).endsWith(".wasm")
      ? new Response(unzipped(wasm), { headers })
      : new Response(unzipped(stdlib));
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
  const extractDir = python.runPython("import site; site.getsitepackages()[0]");
  for (const archive of await Promise.all([zipOf(numpy), bytesOf(ours)])) {
    python.unpackArchive(archive, "zip", { extractDir });
  }
  const { Session } = python.pyimport("lessonkit.page.session");
  slowness = Math.max(1, (performance.now() - began) / QUICK_START);
  session = Session(JSON.stringify(page), slowness);
  postMessage({ slowness });
  forgetOldFiles();
}

/** @param {string} part */
async function add(part) {
  const what = LATER[part] ?? "more of Python";
  const [archive] = await downloadAll([part], what);
  postMessage({ loading: `Starting ${what}` });
  python.FS.writeFile("/tmp/part.zip", await zipOf(archive));
  session.awaited.add(part, "/tmp/part.zip");
  if (!(part in LATER)) return;
  for (let more = session.awaited.warm_up(part); more; more = session.awaited.warm_up(part)) {
    await add(more);
  }
}

// Python stops when it wants a module that is not here yet, and is then asked again.
/** @param {object} request */
async function answer(request) {
  for (let reply, again = false; ; ) {
    postMessage({ running: true });
    try {
      // A gesture may be half done. So the figure is reset, and the page repeats all of them.
      const reset = again ? { gestures: [{ kind: "reset" }] } : {};
      reply = session.handle(JSON.stringify({ ...request, ...reset }));
    } catch (error) {
      return postMessage({ crash: /** @type {Error} */ (error).message.trim().split("\n").at(-1) });
    }
    if (!reply.startsWith('{"wants"')) return postMessage(again ? { again, slowness } : { reply });
    await add(JSON.parse(reply).wants);
    again = "figure" in request;
  }
}

self.onmessage = ({ data: { page, request } }) =>
  (page ? start(page) : answer(request)).catch((error) => postMessage({ failure: error.message }));
