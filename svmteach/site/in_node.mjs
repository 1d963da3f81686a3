// Runs one module of under_node/ in Pyodide, for runtime.py: the very Python that a reader will have.

import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";

const [job, source, scratch, pyodide, ...libraries] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(`${pyodide}/pyodide.mjs`).href);

try {
  const python = await loadPyodide({ indexURL: `${pyodide}/`, stdin: () => null });
  for (const name of ["lessonkit", "svmcore", "svmbook", "svmteach"]) {
    python.mountNodeFS(`/source/${name}`, `${source}/${name}`);
  }
  python.mountNodeFS("/scratch", scratch);
  for (const file of libraries) {
    const extractDir = python.runPython("import site; site.getsitepackages()[0]");
    python.unpackArchive(new Uint8Array(readFileSync(file)), "zip", { extractDir });
  }
  python.runPython(`
import json, pathlib, sys
sys.dont_write_bytecode = True
sys.path.append("/source")
from svmteach.site.under_node.${job} import main
reply = main(json.loads(pathlib.Path("/scratch/request.json").read_bytes()))
pathlib.Path("/scratch/reply.json").write_text(json.dumps(reply))`);
} catch (error) {
  console.error(/** @type {Error} */ (error).message); // Node's own report would quote a megabyte of Pyodide's source
  process.exitCode = 1;
}
