// The first screen: what is owed, what the players are asking for, and what has just happened.

import { askAbout } from "./combat.js";
import { tray } from "./dice.js";
import { h } from "./dom.js";
import { group, line } from "./parts.js";
import { request } from "./secrets.js";
import { tap, tapButton } from "./shell.js";

/** @param {gma.View} view */
export function nowScreen(view) {
  const due = view.due.map((each) => dueCard(each, view));
  const requests = view.remote ? view.requests.map((each) => request(each, view)) : [];
  const timers = view.turn.timers.map((timer) => h("p.card", {}, timer));
  const isClear = view.role !== "spectator" && due.length + requests.length === 0;
  return [
    group("Due now", due),
    group("Requests", requests),
    group("This phase", [
      h("div.card", {}, h("p", {}, view.turn.crib || view.turn.phase), isClear && h("p.muted", {}, "Nothing is due.")),
    ]),
    group("Timers", timers),
    group("Log", [view.log.length ? log(view.log) : h("p.empty", {}, "Nothing has happened yet.")]),
  ];
}

/** @type {(due: gma.Due, view: gma.View) => import("./dom.js").Part} */
function dueCard({ id, title, subject, reason, score, basis, choices, question }, view) {
  const heading = [title, subject].filter(Boolean).join(": ");
  const type = view.remote ? "answer" : "report";
  const sent = !view.remote && view.requests.find((each) => each.due === id && each.fate === "waiting");
  const buttons = choices.map((choice) =>
    tapButton("button", { key: choice.id, onclick: () => tap({ type, due: id, choice: choice.id }) }, choice.text),
  );
  const workOut = question && h("button", { onclick: () => askAbout(question) }, "Work it out");
  return h(
    "article.card.due",
    { key: id, "aria-label": heading },
    h("h3", {}, heading),
    line("p", reason),
    score && h("p", {}, h("b.large", {}, score), " ", line("span.small", basis)),
    sent ? h("p.muted", {}, `Waiting for the GM. ${sent.text}`) : h("div.buttons", {}, workOut, buttons),
  );
}

/** @param {gma.Happening[]} happenings */
function log(happenings) {
  const lines = happenings.map(({ when, text, result, dice }, place) => [
    when !== happenings[place - 1]?.when && h("h3.small", { key: when }, when),
    h(
      "div.happening",
      { key: `${when} ${text}` },
      h("p", {}, text, " ", line(dice.length ? "b" : "span.muted", result)),
      tray(dice),
    ),
  ]);
  return h("div.card.log", {}, lines);
}
