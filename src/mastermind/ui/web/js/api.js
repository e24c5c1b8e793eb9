/** `/api/v1`. A request is sent until it is answered, under one key, so it is never lost or doubled. */

import { find } from "./dom.js";
import { recall, remember } from "./memory.js";

const PASSING = [408, 429, 502, 503, 504];
const ANSWER_MS = 90_000;
const SILENCE_MS = 40_000; // a stream has a heartbeat more often than this
const OPEN_TO_ALL = /^\/(players|sessions|catalogue|rules|lobby|invitations)\b/;

export class Refusal extends Error {
  /** @param {string} code @param {string} detail */
  constructor(code, detail) {
    super(detail);
    this.code = code;
  }
}

/** @type {Set<object>} The requests and streams that cannot get through. */
const failing = new Set();

/** @param {object} who @param {boolean} lost */
function report(who, lost) {
  if (lost) failing.add(who);
  else failing.delete(who);
  const [banner, text] = [
    find("#connection"),
    failing.size ? "Connection lost. Trying again…" : "",
  ];
  if (banner.textContent !== text) banner.textContent = text;
}

/** @param {number} failures @param {Response} [response] */
function pause(failures, response) {
  const asked = Number(response?.headers.get("Retry-After")) * 1000;
  return new Promise((done) => setTimeout(done, asked || Math.min(250 * 2 ** failures, 3000)));
}

/** @type {Promise<void> | null} */
let registering = null;

export function hasToken() {
  return recall("token", "") !== "";
}

/** @param {string} path @param {object} body */
export async function signIn(path, body) {
  remember("token", /** @type {Api.Session} */ (await post(path, body)).token);
}

/** @param {string} path @returns {Promise<Record<string, string>>} */
async function credentials(path) {
  if (!hasToken() && !OPEN_TO_ALL.test(path)) {
    await (registering ??= signIn("/players", {}).finally(() => (registering = null)));
  }
  return hasToken() ? { Authorization: `Bearer ${recall("token", "")}` } : {};
}

/** @param {string} path @param {BodyInit} [body] @returns {Promise<string>} */
export async function send(path, body) {
  const key = crypto.getRandomValues(new Uint32Array(4)).join("-");
  const request = {};
  try {
    for (let failures = 0; ; failures++) {
      const signed = await credentials(path);
      const headers = { ...signed, ...(body && { "Idempotency-Key": key }) };
      const options = {
        method: body ? "POST" : "GET",
        headers,
        body,
        signal: AbortSignal.timeout(ANSWER_MS),
      };
      const response = await fetch(`api/v1${path}`, options).catch(() => undefined);
      const text = await response?.text().catch(() => undefined);
      if (!response || text === undefined || PASSING.includes(response.status)) {
        report(request, true);
        await pause(failures, response);
      } else if (response.ok) {
        return text;
      } else if (
        response.status === 401 &&
        signed.Authorization &&
        !failures &&
        path !== "/sessions"
      ) {
        remember("token", ""); // the server has a new database
      } else {
        throw refusalOf(response, text);
      }
    }
  } finally {
    report(request, false);
  }
}

/** @param {Response} response @param {string} text */
function refusalOf(response, text) {
  if (!response.headers.get("Content-Type")?.includes("problem+json")) {
    return new Refusal("error", `The server refused that (${response.status}).`);
  }
  const problem = /** @type {Api.Problem} */ (JSON.parse(text));
  return new Refusal(problem.code, problem.detail);
}

/** @param {string} path @returns {Promise<any>} */
export async function get(path) {
  return JSON.parse(await send(path));
}

/** @param {string} path @param {object} body @returns {Promise<any>} */
export async function post(path, body = {}) {
  return JSON.parse(await send(path, JSON.stringify(body)));
}

/**
 * Pass on each state of a game until `signal` aborts. It uses `fetch`, since `EventSource` would
 * need the token in its URL.
 * @param {number} id @param {AbortSignal} signal @param {(game: Api.Game) => void} hear
 */
export async function follow(id, signal, hear) {
  const path = `/games/${id}/events`;
  for (let failures = 0; !signal.aborted; failures++) {
    const silence = new AbortController();
    let timer = setTimeout(() => silence.abort(), SILENCE_MS);
    const options = {
      headers: await credentials(path),
      signal: AbortSignal.any([signal, silence.signal]),
    };
    const response = await fetch(`api/v1${path}`, options).catch(() => undefined);
    if (response && !response.ok && !PASSING.includes(response.status)) break;
    const reader = response?.ok && response.body?.pipeThrough(new TextDecoderStream()).getReader();
    for (let rest = ""; reader;) {
      const { value } = await reader.read().catch(() => ({ value: undefined }));
      if (value === undefined) break;
      clearTimeout(timer);
      timer = setTimeout(() => silence.abort(), SILENCE_MS);
      report(signal, false);
      failures = 0;
      const lines = (rest + value).split("\n");
      rest = lines.pop() ?? "";
      for (const line of lines) if (line.startsWith("data:")) hear(JSON.parse(line.slice(5)));
    }
    clearTimeout(timer);
    report(signal, !signal.aborted);
    await pause(failures, response);
  }
  report(signal, false);
}

/** The player's own date, by which the daily puzzle and its streak go. */
export function today() {
  const now = new Date();
  return new Date(now.getTime() - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
}
