/**
 * This module knows who the browser is on its server. A token that the server does not know is
 * kept, since its database may come back. The server keeps a copy of them all in a cookie.
 */

import { post } from "./api.js";
import { button, count, fill, find, h } from "./dom.js";
import { recall, remember } from "./storage.js";

const UNKNOWN =
  "This server does not know you: it may be on another database. You can play as a new player, " +
  "and your scores return when their database does.";
const RETURNED =
  "This server has changed its database, and you have your scores in this one back. " +
  "Games that you played meanwhile stay in the other.";

/** The stored token, if the server has said that it does not know it. */
let unknown = "";
/** Changes of identity take turns. @type {Promise<unknown>} */
let latest = Promise.resolve();

/** @template T @param {() => Promise<T>} task */
function inTurn(task) {
  const result = latest.then(task);
  latest = result.catch(() => {});
  return result;
}

/** Gives the token to send, or "". Another tab may have stored it. */
export function currentToken() {
  const token = recall("token", "");
  return token === unknown ? "" : token;
}

function heldTokens() {
  return [recall("token", ""), ...recall("tokens", "").split(" ")].filter(Boolean);
}

/** Shows a sentence above every screen until it is dismissed. @param {string} text */
function tell(text) {
  const dismiss = button("OK", () => tell(""));
  fill(find("#identity"), text && h("p", {}, text), text && dismiss);
}

/** Has the server pick the token that it knows, and renew its cookie. */
async function exchangeTokens() {
  const sent = heldTokens();
  /** @type {Api.BrowserTokens} */
  const { token, tokens } = await post(`/browsers/${location.port || 0}/tokens`, { tokens: sent });
  const fromOtherTabs = heldTokens().filter((each) => !sent.includes(each));
  if (tokens.length) remember("tokens", [...new Set([...fromOtherTabs, ...tokens])].join(" "));
  if (token && !fromOtherTabs.length) remember("token", token);
  unknown = token ? "" : (sent[0] ?? "");
}

/** Finds out who the browser is, and tells the player if that has changed. */
export function identify() {
  return inTurn(async () => {
    const [before, wasUnknown] = [recall("token", ""), unknown];
    await exchangeTokens();
    if (!currentToken()) tell(heldTokens().length ? UNKNOWN : "");
    else if (wasUnknown || (before && before !== currentToken())) tell(RETURNED);
  });
}

/** Stores a new token in front of the others. @param {string} token */
function adopt(token) {
  remember("tokens", [...new Set([token, ...heldTokens()])].join(" "));
  remember("token", token);
  return exchangeTokens();
}

/** Becomes a new player, unless the browser is one by then. */
export function register() {
  return inTurn(async () => {
    if (currentToken()) return;
    const wasUnknown = unknown;
    /** @type {Api.Session} */
    const { token } = await post("/players");
    await adopt(token);
    if (wasUnknown && currentToken() !== token) tell(RETURNED);
  });
}

/** Becomes the local player, who gets the games of the browser's player. @param {string} ticket */
export async function signIn(ticket) {
  /** @type {Required<Api.Session>} */
  const { token, merged } = await post("/sessions", { ticket });
  await inTurn(() => adopt(token));
  const sentences = [
    merged.added && `Added ${count(merged.added, "game")} from this browser to your history.`,
    merged.known && `You had ${count(merged.known, "game")} in both, and no game counts twice.`,
  ];
  tell(sentences.filter(Boolean).join(" "));
}
