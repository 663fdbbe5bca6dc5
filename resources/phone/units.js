// The forces, as far as the seat knows them, and their casualties.

/** @import {Child, Part} from "./dom.js" */
import { aimAt } from "./combat.js";
import { h } from "./dom.js";
import { bySide, chip, figures, group, icon, line, stepper } from "./parts.js";
import { ruleLinks } from "./rules.js";
import { openSheet, tap, tapButton } from "./shell.js";

/** @type {gma.MOST_WOUNDS} */
const MOST_WOUNDS = 100;

/** @param {gma.View} view */
export function unitsScreen(view) {
  if (!view.units.length) return h("p.empty", {}, "No unit is in sight.");
  return bySide(view.units).map(([side, units]) => {
    const rows = units.map((unit) => row(unit, view));
    return group(side, [h("div.card.rows", {}, rows)]);
  });
}

/** @type {(unit: gma.Unit, view: gma.View) => Part} */
function row(unit, view) {
  return h(
    "article.unit",
    { key: unit.id, "aria-label": unit.name, "data-gone": !unit.is_in_play },
    unit.is_own
      ? h("details", {}, h("summary.heading", {}, unitHeading(unit), icon("south")), record(unit, view))
      : h("div.heading", {}, unitHeading(unit)),
    shortcut(unit, view),
  );
}

/** @param {gma.Unit} unit */
function unitHeading({ letter, colour, name, is_own, strength, marks }) {
  const badge = [h("circle", { r: 14, stroke: colour }), h("text", {}, letter)];
  const statuses = marks.map(({ words, importance }) => [" ", h(`span.mark.${importance}`, {}, words)]);
  return [
    h("svg.letter", { viewBox: "-16 -16 32 32", role: "img", "aria-label": letter, "aria-hidden": !letter }, badge),
    h(
      "span.grows",
      {},
      h("b", {}, name),
      " ",
      h("span.marks", {}, is_own && line("span.strength", strength), statuses),
    ),
  ];
}

/** @type {(unit: gma.Unit, view: gma.View) => Child} */
function shortcut(unit, view) {
  const { id, name } = unit;
  if (view.remote && unit.victims.length) {
    const onclick = () => tap({ type: "casualties", unit: id });
    return tapButton("button.shortcut", { "aria-label": `−1: ${name}`, onclick }, "−1");
  }
  if (unit.victims.length) {
    return h("button.shortcut", { "aria-label": `Losses: ${name}`, onclick: () => casualties(unit) }, "Losses");
  }
  const isTarget = !unit.is_own && unit.is_in_play && view.procedures.length > 0;
  return (
    isTarget && h("button.shortcut", { "aria-label": `Target: ${name}`, onclick: () => aimAt(id, view) }, "Target")
  );
}

/** @type {(unit: gma.Unit, view: gma.View) => Part} */
function record(unit, view) {
  return h(
    "div.record",
    {},
    unit.victims.map(({ name, wounds }) => wounds && h("p", {}, h("b", {}, name), `: ${wounds}`)),
    unit.profiles.map(({ name, stats, gear }) => figures(name, stats, gear)),
    unit.gear.map((each) => figures(each.name, each.figures, each.rules)),
    line("p.typed", unit.notes),
    ruleLinks(unit.rules),
    view.remote && unit.victims.length > 0 && h("button", { onclick: () => casualties(unit) }, "Losses…"),
  );
}

/** @param {gma.Unit} unit */
function casualties({ id, name }) {
  let wounds = 1;
  let chosen = "";
  openSheet(`Losses: ${name}`, (view) => {
    const victims = view.units.find((unit) => unit.id === id)?.victims ?? [];
    if (!victims.length) return h("p", {}, "Nobody is left standing.");
    const victim = victims.find((each) => each.id === chosen) ?? victims[0];
    const choices = victims.map((each) =>
      chip([each.name, each.wounds].filter(Boolean).join(", "), each === victim, () => (chosen = each.id)),
    );
    const onclick = () => tap({ type: "casualties", unit: id, wounds, model: chosen && victim?.id });
    return [
      h("div.chips", { role: "group", "aria-label": "Who is hit first" }, choices),
      stepper("Wounds", { value: wounds, low: 1, high: MOST_WOUNDS }, (value) => (wounds = value)),
      tapButton("button.primary", { onclick }, view.remote ? "Apply" : "Send to the GM"),
    ];
  });
}
