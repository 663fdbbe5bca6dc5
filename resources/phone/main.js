// The frame of the page: the turn above, one screen, and under the thumb the tabs and the GM's Undo and Next.

/** @import {Child, Part} from "./dom.js" */
import { briefScreen } from "./brief.js";
import { combatScreen, followTheBattle } from "./combat.js";
import { fill, h } from "./dom.js";
import { link, start } from "./link.js";
import { mapScreen } from "./map.js";
import { countFor, newsSince } from "./news.js";
import { nowScreen } from "./now.js";
import { icon, iconButton, swatch } from "./parts.js";
import { rulesScreen } from "./rules.js";
import { secretsScreen } from "./secrets.js";
import { notify, settle, shell, show, tap, tapButton } from "./shell.js";
import { unitsScreen } from "./units.js";

/** @typedef {{id: string, title: string, icon?: import("./parts.js").Icon, draw: (view: gma.View) => Child}} Screen */

/** @type {Screen[]} */
const SCREENS = [
  { id: "now", title: "Now", icon: "now", draw: nowScreen },
  { id: "units", title: "Units", icon: "units", draw: unitsScreen },
  { id: "combat", title: "Combat", icon: "combat", draw: combatScreen },
  { id: "map", title: "Map", icon: "map", draw: mapScreen },
  { id: "secrets", title: "Secrets", icon: "secrets", draw: secretsScreen },
  { id: "brief", title: "Brief", icon: "brief", draw: briefScreen },
  { id: "rules", title: "Rules", draw: rulesScreen },
];
const NOT_FOR_SPECTATORS = ["combat", "secrets"];
const WITHOUT_A_VIEW = {
  connecting: ["Connecting…", "Looking for the GM’s computer."],
  live: ["Connecting…", "Looking for the GM’s computer."],
  lost: ["No connection", "Check that this phone is on the GM’s Wi-Fi. The page keeps trying."],
  crowded: ["This seat is full", "Close the page on another phone. This one keeps trying."],
  revoked: ["This link no longer works", "The GM has withdrawn it, or moved to another battle. Ask for a new code."],
};

/**
 * Each screen as it was last on show. It stays in the page, so that it is found as it was left.
 * @type {Map<string, Child>}
 */
const screens = new Map();
let announcement = "";
let frame = 0;

function draw() {
  const { view } = link;
  const [title, advice] = WITHOUT_A_VIEW[link.status];
  document.title = view ? `${view.seat} · ${view.battle}` : "GM Assistant";
  document.body.dataset.link = link.status;
  const focused = document.activeElement;
  fill(document.body, view ? page(view) : h("main.alone", { role: "alert" }, h("h1", {}, title), h("p", {}, advice)));
  const dialog = document.querySelector("dialog");
  if (shell.sheet && !dialog?.open) dialog?.showModal();
  if (!shell.sheet) dialog?.close();
  // A screen reader would otherwise go back to the top of the page when a card is settled.
  if (!focused?.isConnected && document.activeElement === document.body) {
    /** @type {HTMLElement | null} */ (document.querySelector(".screen:not([hidden])"))?.focus({ preventScroll: true });
  }
}

function drawSoon() {
  cancelAnimationFrame(frame);
  frame = requestAnimationFrame(draw);
}

/** @param {gma.View} view */
function page(view) {
  const offered = SCREENS.filter(({ id }) => view.role !== "spectator" || !NOT_FOR_SPECTATORS.includes(id));
  const shown = offered.find(({ id }) => location.hash === `#${id}`) ?? offered[0];
  if (shown) screens.set(shown.id, shown.draw(view));
  const sections = offered.map(({ id, title }) =>
    h(`section.screen.${id}-screen`, { "aria-label": title, tabindex: 0, hidden: id !== shown?.id }, screens.get(id)),
  );
  const { notice } = shell;
  return [
    header(view, shown?.id === "rules"),
    h("div.stale", { role: "status" }, link.status !== "live" && outOfDate()),
    h(
      "main",
      {},
      sections,
      h("div.notices", { role: "status" }, notice && h("p", { "data-warning": notice.isWarning }, notice.text)),
      h("p.unseen", { "aria-live": "polite" }, announcement),
    ),
    view.remote && dock(view.remote),
    h(
      "nav",
      { "aria-label": "Screens" },
      offered.map((each) => tab(each, each === shown, view)),
    ),
    sheet(view),
  ];
}

function outOfDate() {
  const time = new Date(link.heardAt).toLocaleTimeString([], { hour: "numeric", minute: "2-digit" });
  const cause = link.status === "crowded" ? "This seat is full." : "Reconnecting…";
  return h("p", {}, h("b", {}, "Out of date"), ` since ${time}. ${cause}`);
}

/** @type {(view: gma.View, isSearching: boolean) => Part} */
function header({ turn, seat }, isSearching) {
  const search = () => {
    show("rules");
    // A phone raises its keyboard only for a focus that is given during the tap.
    draw();
    document.querySelector("input")?.focus();
  };
  return h(
    "header",
    { "data-yours": turn.is_yours },
    h(
      "div.grows",
      {},
      h("p", {}, swatch(turn.colour), [turn.turn, turn.side].filter(Boolean).join(" · ")),
      h("h1", {}, turn.phase),
    ),
    h("p.seat", {}, turn.is_yours && h("b", {}, "Your turn"), " ", h("span", {}, seat)),
    h(
      "button.square",
      { "aria-label": "Rules", "aria-current": isSearching && "page", onclick: search },
      icon("search"),
    ),
  );
}

/** @param {gma.Remote} remote */
function dock({ undo, next_phase }) {
  /** @type {(verb: Child, object: string) => Child} */
  const words = (verb, object) => [h("b", {}, verb), " ", h("span", {}, object)];
  // The heading says where Next has led.
  const next = async () => (await tap({ type: "next" })) && notify("");
  return h(
    "section.dock",
    { "aria-label": "Remote" },
    tapButton("button", { disabled: !undo, onclick: () => tap({ type: "undo" }) }, words([icon("undo"), "Undo"], undo)),
    tapButton("button.primary", { onclick: next }, words(["Next", icon("next")], next_phase)),
  );
}

/** @type {(screen: Screen, isShown: boolean, view: gma.View) => Child} */
function tab(screen, isShown, view) {
  const count = countFor(view, screen.id, isShown);
  const badge = count > 0 && h("b.badge", {}, count, h("span.unseen", {}, " waiting"));
  const attributes = { href: `#${screen.id}`, "aria-current": isShown && "page" };
  return screen.icon && h("a", attributes, icon(screen.icon), screen.title, " ", badge);
}

/** @param {gma.View} view */
function sheet(view) {
  const shown = shell.sheet;
  const close = () => (shell.sheet = null);
  /** @param {MouseEvent} event */
  const onclick = (event) => event.target === event.currentTarget && event.detail < 2 && close();
  return h(
    "dialog",
    { "aria-label": shown?.title, onclick, oncancel: close },
    shown && [
      h("div.title", {}, h("h2.grows", {}, shown.title), iconButton("close", "Close", close)),
      h("div.body", { key: shown.title }, link.status !== "live" && h("div.stale", {}, outOfDate()), shown.body(view)),
    ],
  );
}

/** @type {(view: gma.View, before: gma.View) => void} */
function noticeChanges(view, before) {
  /** @param {gma.View} each */
  const moment = ({ turn }) =>
    [turn.turn, turn.side, turn.phase, turn.is_yours && "Your turn"].filter(Boolean).join(", ");
  const isNewPhase = moment(view) !== moment(before);
  const news = newsSince(view, before);
  const owed = news.filter((each) => each.screen === "now").map((each) => each.text);
  const told = news.filter((each) => each.screen !== "now").map((each) => each.text);
  if (isNewPhase) followTheBattle();
  if (isNewPhase || owed.length) announcement = [isNewPhase ? `${moment(view)}.` : "", ...owed].join(" ").trim();
  if (told.length) notify(told.join(" "));
  if (view.step !== before.step || view.requests !== before.requests) settle();
}

for (const type of ["click", "input", "change", "redraw"]) document.addEventListener(type, drawSoon);
addEventListener("resize", drawSoon);
addEventListener("hashchange", () => notify(""));
start((view, before) => {
  if (view && before && view !== before) noticeChanges(view, before);
  drawSoon();
});
drawSoon();
