/** The page's end of the worker in which Python runs. */

import { showBanner } from "../../ui/web/js/api.js";

/** @typedef {{id: number, game: string, state: Api.Game | null}} Write */
/** @typedef {{text: string, writes: Write[], refusal?: Api.Problem, needs?: string}} Result */

/** @type {Worker} */
let worker;
/** This is rejected if the worker dies, which would leave every message unanswered. @type {Promise<never>} */
let crashed;

/**
 * Loads a part of the runtime. It is a classic script that leaves text on its own element, since
 * nothing else can be loaded from a folder on disk.
 * @param {string} name @returns {Promise<string>}
 */
function loadPart(name) {
  const script = Object.assign(document.createElement("script"), {
    src: PARTS[name],
    mastermind: "",
  });
  const missing = new Error(`${PARTS[name]} is missing or damaged, or the network is down`);
  return new Promise((resolve, reject) => {
    script.onload = script.onerror = () => {
      script.remove();
      if (script.mastermind) resolve(script.mastermind);
      else reject(missing);
    };
    document.head.append(script);
  });
}

/** @param {object} message @returns {Promise<string>} */
async function ask(message) {
  const { port1, port2 } = new MessageChannel();
  worker.postMessage(message, [port2]);
  /** @type {Promise<MessageEvent>} */
  const answered = new Promise((resolve) => (port1.onmessage = resolve));
  const { data } = await Promise.race([answered, crashed]).finally(() => port1.close());
  if (data.error) throw new Error(data.error);
  return data.result;
}

export async function startPython() {
  const names = ["worker", "wasm", "stdlib", "game", "lock"];
  const [code, wasm, stdlib, game, lock] = await Promise.all(names.map(loadPart));
  // A page on disk can start a module worker only from a data: URL.
  worker = new Worker(`data:text/javascript;base64,${code}`, { type: "module" });
  crashed = new Promise((_, reject) => {
    worker.onerror = (event) => reject(new Error(event.message ?? "its worker did not start"));
  });
  await ask({ start: { wasm, stdlib, game, lock } });
}

/**
 * Has Python carry out a request. A library that it needs, such as NumPy, is loaded only then.
 * @param {string} path @param {ArrayBuffer | undefined} body @param {string[]} changed Records.
 * @param {number} taken A new game gets a higher number. @returns {Promise<Result>}
 */
export async function askPython(path, body, changed, taken) {
  /** @type {Result} */
  const result = JSON.parse(await ask({ path, body, changed: `[${changed}]`, taken }));
  if (!result.needs) return result;
  showBanner("Getting this ready. It takes a moment, the first time…", "progress");
  try {
    await ask({ install: await loadPart(result.needs) });
    return await askPython(path, body, [], taken);
  } finally {
    showBanner("");
  }
}
