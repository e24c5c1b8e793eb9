/** This backend is a server's `/api/v1`. A request is repeated, under one key, until it is answered. */

import { Refusal, post, showBanner, useBackend } from "./api.js";
import { recall, remember } from "./storage.js";

const RETRIED_STATUSES = [408, 429, 502, 503, 504];
const ANSWER_MS = 90_000;
const SILENCE_MS = 40_000; // a stream has a heartbeat more often than this
const OPEN_TO_ALL = /^\/(players|sessions|catalogue|rules|preview|lobby|invitations)\b/;

/** This set holds the requests and streams that cannot get through. @type {Set<object>} */
const failing = new Set();

/** Shows the banner while any request is failing. @param {object} who @param {boolean} lost */
function reportConnection(who, lost) {
  if (lost) failing.add(who);
  else failing.delete(who);
  showBanner(failing.size ? "Connection lost. Trying again…" : "");
}

/** @param {number} failures @param {Response} [response] */
function backOff(failures, response) {
  const asked = Number(response?.headers.get("Retry-After")) * 1000;
  return new Promise((done) => setTimeout(done, asked || Math.min(250 * 2 ** failures, 3000)));
}

/** @type {Promise<void> | null} */
let registering = null;

function hasToken() {
  return recall("token", "") !== "";
}

/** @param {string} path @param {object} body */
async function signIn(path, body) {
  remember("token", /** @type {Api.Session} */ (await post(path, body)).token);
}

/** @param {string} path @returns {Promise<Record<string, string>>} */
async function credentials(path) {
  if (!hasToken() && !OPEN_TO_ALL.test(path)) {
    await (registering ??= signIn("/players", {}).finally(() => (registering = null)));
  }
  return hasToken() ? { Authorization: `Bearer ${recall("token", "")}` } : {};
}

/** Fetches, and gives nothing if the network fails. @param {string} path @param {RequestInit} options @param {AbortSignal} signal */
function tryFetch(path, options, signal) {
  return fetch(`api/v1${path}`, { ...options, signal }).catch(() => undefined);
}

/** Sends a request until it is answered. @param {string} path @param {BodyInit} [body] @returns {Promise<string>} */
async function send(path, body) {
  const key = crypto.getRandomValues(new Uint32Array(4)).join("-");
  const request = {};
  try {
    for (let failures = 0; ; failures++) {
      const headers = { ...(await credentials(path)), ...(body && { "Idempotency-Key": key }) };
      const signed = "Authorization" in headers;
      const options = { method: body ? "POST" : "GET", headers, body };
      const response = await tryFetch(path, options, AbortSignal.timeout(ANSWER_MS));
      const text = await response?.text().catch(() => undefined);
      if (!response || text === undefined || RETRIED_STATUSES.includes(response.status)) {
        reportConnection(request, true);
        await backOff(failures, response);
      } else if (response.ok) {
        return text;
      } else if (response.status === 401 && signed && !failures && path !== "/sessions") {
        remember("token", ""); // the server has a new database
      } else {
        throw refusalOf(response, text);
      }
    }
  } finally {
    reportConnection(request, false);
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

/**
 * Passes on each state of a game until `signal` aborts. It uses `fetch`, since `EventSource` would
 * need the token in its URL.
 * @param {number} id @param {AbortSignal} signal @param {(game: Api.Game) => void} hear
 */
async function follow(id, signal, hear) {
  const path = `/games/${id}/events`;
  for (let failures = 0; !signal.aborted; failures++) {
    const silence = new AbortController();
    let timer = setTimeout(() => silence.abort(), SILENCE_MS);
    const headers = await credentials(path);
    const response = await tryFetch(path, { headers }, AbortSignal.any([signal, silence.signal]));
    if (response && !response.ok && !RETRIED_STATUSES.includes(response.status)) {
      reportConnection(signal, false);
      throw refusalOf(response, await response.text());
    }
    const reader = response?.ok && response.body?.pipeThrough(new TextDecoderStream()).getReader();
    for (let rest = ""; reader;) {
      const { value } = await reader.read().catch(() => ({ value: undefined }));
      if (value === undefined) break;
      clearTimeout(timer);
      timer = setTimeout(() => silence.abort(), SILENCE_MS);
      reportConnection(signal, false);
      failures = 0;
      const lines = (rest + value).split("\n");
      rest = lines.pop() ?? "";
      for (const line of lines) if (line.startsWith("data:")) hear(JSON.parse(line.slice(5)));
    }
    clearTimeout(timer);
    reportConnection(signal, !signal.aborted);
    await backOff(failures, response);
  }
  reportConnection(signal, false);
}

useBackend({ send, follow, hasPlayer: hasToken, signIn });
