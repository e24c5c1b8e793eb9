/** This module finds out whether the server can be reached, and says so when it cannot. */

import { showBanner } from "./api.js";

const CHECK_MS = 3000; // how long an answer is awaited before the server is checked
const CHECK_TIMEOUT_MS = 4000;
const CHECKS_BEFORE_RETRY = 4;

/** This set holds the requests and streams that cannot get through. @type {Set<object>} */
const failing = new Set();

/** Shows the banner while any request is failing. @param {object} who @param {boolean} lost */
export function reportConnection(who, lost) {
  if (lost) failing.add(who);
  else failing.delete(who);
  showBanner(failing.size ? "Connection lost. Trying again…" : "");
}

/** @param {number} milliseconds */
export function pause(milliseconds) {
  return new Promise((done) => setTimeout(done, milliseconds));
}

/**
 * Tells a slow answer from a connection that was dropped without a reset, which gives no error.
 * Until `signal` aborts, it checks the server. It calls `retry` when the server is back, and once
 * if the server is there all along, since then only the one connection may be dead.
 * @param {AbortSignal} signal @param {(wasLost: boolean) => void} retry
 */
export async function watchConnection(signal, retry) {
  signal.addEventListener("abort", () => reportConnection(signal, false));
  for (let checks = 1; ; checks++) {
    await pause(CHECK_MS);
    if (signal.aborted) return;
    const timeout = AbortSignal.timeout(CHECK_TIMEOUT_MS);
    const check = fetch(".", { method: "HEAD", cache: "no-store", signal: timeout });
    const reached = (await check.catch(() => undefined))?.ok;
    if (signal.aborted) return;
    const wasLost = failing.has(signal);
    reportConnection(signal, !reached);
    if (reached && (wasLost || checks === CHECKS_BEFORE_RETRY)) retry(wasLost);
  }
}
