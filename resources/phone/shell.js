// What every screen shares: the notice, the sheet that slides over it, and the guard on taps.

/** @import {Child} from "./dom.js" */
import { tray } from "./dice.js";
import { h } from "./dom.js";
import { link, send } from "./link.js";

/** Longer than a double tap, and than it takes to see that a button is no longer the one that was aimed at. */
const SETTLING_MS = 450;

export const shell = {
  /** @type {{text: string, isWarning: boolean} | null} */
  notice: null,
  /** @type {{title: string, body: (view: gma.View) => Child} | null} */
  sheet: null,
};

let isSending = false;
let isSettling = false;
let tappedAt = 0;
let noticeTimer = 0;
let settlingTimer = 0;

/** The page redraws by itself after a click, a key or anything from the server. This is for other changes. */
export function redraw() {
  document.dispatchEvent(new Event("redraw"));
}

/** @param {string} text */
export function notify(text, isWarning = false) {
  shell.notice = text ? { text, isWarning } : null;
  clearTimeout(noticeTimer);
  if (text) noticeTimer = setTimeout(() => notify(""), (isWarning ? 7000 : 2000) + 30 * text.length);
  redraw();
}

/** Holds taps off for a moment, because what is under the thumb has just changed. */
export function settle() {
  isSettling = true;
  clearTimeout(settlingTimer);
  settlingTimer = setTimeout(() => {
    isSettling = false;
    redraw();
  }, SETTLING_MS);
}

export function canTap() {
  return link.status === "live" && !isSending && !isSettling;
}

/**
 * Asks the server to change something, and says what came of it.
 * @param {import("./link.js").Draft<gma.PlayerTap | gma.RemoteTap>} draft
 * @returns {Promise<boolean>} Whether it was done.
 */
export async function tap(draft) {
  if (!link.view || !canTap()) {
    if (link.status !== "live") notify("Not sent: there is no connection.", true);
    else if (isSending) notify("Still sending the last one.");
    else if (Date.now() - tappedAt > 2 * SETTLING_MS) notify("Something has just changed. Look, then tap again.", true);
    return false;
  }
  isSending = true;
  tappedAt = Date.now();
  shell.sheet = null;
  const response = await send({ ...draft, seen: link.view.step });
  isSending = false;
  settle();
  if (response.type === "refused") notify(response.text, true);
  if (response.type !== "done") return false;
  if (response.dice.length) openSheet("Rolled", () => [tray(response.dice), h("p", {}, h("b", {}, response.text))]);
  else notify(response.text);
  return true;
}

/**
 * A button that changes the battle. It is never truly disabled, since that would take the focus from it.
 * @param {string} spec
 * @param {Record<string, import("./dom.js").Attribute>} attributes
 * @param {Child[]} children
 */
export function tapButton(spec, attributes, ...children) {
  return h(spec, { "aria-disabled": !canTap(), ...attributes }, children);
}

/** @type {(title: string, body: (view: gma.View) => Child) => void} */
export function openSheet(title, body) {
  shell.sheet = { title, body };
  settle();
  redraw();
}

/** @param {string} screen */
export function show(screen) {
  shell.sheet = null;
  location.hash = screen;
}
