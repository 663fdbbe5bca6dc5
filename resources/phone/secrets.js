// What passes between one side and the GM: whispers, notes and requests.

/** @import {Part} from "./dom.js" */
import { h } from "./dom.js";
import { showOnMap } from "./map.js";
import { chip, group, line, textBox } from "./parts.js";
import { openSheet, tap, tapButton } from "./shell.js";

export const FATES = { waiting: "Waiting", accepted: "Accepted", refused: "Refused" };

let draft = "";
let side = "";

/** @param {gma.View} view */
export function secretsScreen(view) {
  const whispers = view.whispers.map(({ id, when, to, text }) =>
    h(
      "article.card.whisper",
      { key: id },
      h("p.small", {}, view.remote ? `To ${to} · ${when}` : when),
      h("p", {}, text),
    ),
  );
  const requests = view.remote ? [] : view.requests.map((each) => request(each, view));
  return [
    composer(view.remote),
    group(view.remote ? "Whispered" : "From the GM", whispers),
    group("Your requests", requests),
  ];
}

/** @param {gma.Remote | null} remote */
function composer(remote) {
  // No side is chosen at first, since a whisper to the wrong one cannot be taken back.
  const to = remote?.sides.find((each) => each.id === side);
  const sides = remote?.sides.map((each) => chip(each.text, each === to, () => (side = each.id)));
  const onclick = async () => {
    const text = draft;
    if (!(await tap(remote ? { type: "whisper", side, text } : { type: "note", text }))) return;
    if (draft === text) draft = "";
    side = "";
  };
  return h(
    "div.card",
    {},
    sides && h("div.chips", { role: "group", "aria-label": "To" }, sides),
    textBox(remote ? "Whisper to one side" : "A secret note or order", draft, (text) => (draft = text)),
    tapButton(
      "button.primary",
      { disabled: !draft.trim() || Boolean(remote && !to), onclick },
      remote ? `Whisper to ${to?.text ?? "…"}` : "Send to the GM",
    ),
  );
}

/** @type {(requested: gma.Requested, view: gma.View) => Part} */
export function request({ id, when, side, text, fate, remark, unit, point }, view) {
  const buttons = [
    point && h("button", { onclick: () => showOnMap(unit) }, "Map"),
    h("button", { onclick: () => refuse(id, text) }, "Refuse"),
    tapButton("button.strong", { onclick: () => tap({ type: "accept", request: id }) }, "Accept"),
  ];
  return h(
    "article.card.request",
    { key: id, "aria-label": text },
    h("p.small", {}, view.remote ? h("b", {}, side) : h(`b.fate.${fate}`, {}, FATES[fate]), ` ${when}`),
    h("p.typed", {}, text),
    line(view.remote ? "p.warning" : "p.muted.typed", remark),
    view.remote && h("div.buttons", {}, buttons),
  );
}

/** @type {(request: string, text: string) => void} */
function refuse(request, text) {
  let reason = "";
  openSheet("Refuse", () => [
    h("p.typed", {}, text),
    textBox("Why, if you care to say", reason, (typed) => (reason = typed)),
    tapButton("button.primary", { onclick: () => tap({ type: "refuse", request, reason }) }, "Refuse it"),
  ]);
}
