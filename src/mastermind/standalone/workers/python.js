/** This worker runs the game's Python on Pyodide, and answers one message at a time. */

import { loadPyodide } from "pyodide";
// @ts-expect-error Pyodide declares no types for this file.
import createPyodideModule from "pyodide/pyodide.asm.mjs";

// Pyodide only fetches its files, and nothing can be fetched from a folder on disk. So `fetch` is
// replaced with one that has them, and this address is never asked for.
const HOME = "https://runtime.invalid/";

const PROGRAM = `
from mastermind.standalone import routes, store
games = store.BrowserStore()

def handle(path, body, *news):
    try:
        return routes.handle(games, path, None if body is None else body.to_bytes(), *news)
    except ModuleNotFoundError as error:
        if error.name not in ("numpy", "pydantic"):
            raise
        return '{"needs": "%s"}' % error.name

handle
`;

/** @type {import("pyodide").PyodideAPI} */
let pyodide;
/** @type {(path: string, body: ArrayBuffer | undefined, changed: string, taken: number) => string} */
let handle;

/** Opens a file that the build has gzipped and put in base64. @param {string} text @param {string} [type] */
function unpack(text, type = "application/zip") {
  const binary = atob(text);
  const bytes = new Uint8Array(binary.length);
  for (let at = 0; at < bytes.length; at++) bytes[at] = binary.charCodeAt(at);
  const stream = new Response(bytes).body?.pipeThrough(new DecompressionStream("gzip"));
  return new Response(stream, { headers: { "Content-Type": type } });
}

/** @param {string} text */
async function install(text) {
  const extractDir = pyodide.runPython("import site; site.getsitepackages()[0]");
  pyodide.unpackArchive(await unpack(text).arrayBuffer(), "zip", { extractDir });
  pyodide.runPython("import importlib; importlib.invalidate_caches()");
}

/** @param {{wasm: string, stdlib: string, game: string, lock: string}} files */
async function start({ wasm, stdlib, game, lock }) {
  // Pyodide only logs these two failures, and may then wait for ever. So they are met here first.
  const [module, library] = await Promise.all([
    WebAssembly.compileStreaming(unpack(wasm, "application/wasm")),
    unpack(stdlib).arrayBuffer(),
  ]);
  self.fetch = async () => new Response(library);
  const failed = new Promise((_, reject) => {
    WebAssembly.instantiateStreaming = async (_, imports) => {
      const instance = WebAssembly.instantiate(module, imports);
      instance.catch(reject);
      return { module, instance: await instance };
    };
  });
  const options = { indexURL: HOME, packageBaseUrl: HOME, lockFileContents: lock };
  pyodide = await Promise.race([loadPyodide({ ...options, createPyodideModule }), failed]);
  await install(game);
  handle = pyodide.runPython(PROGRAM);
}

/** @param {MessageEvent} event The answer goes to the port that comes with the message. */
self.onmessage = async ({ data, ports: [port] }) => {
  try {
    if (data.start) await start(data.start);
    if (data.install) await install(data.install);
    port.postMessage({
      result: data.path && handle(data.path, data.body, data.changed, data.taken),
    });
  } catch (error) {
    port.postMessage({ error: String(error) });
  }
};
