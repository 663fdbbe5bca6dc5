// "What do I need?" The GM can also roll it, or enter what the players rolled.

/** @import {Child, Part} from "./dom.js" */
import { h } from "./dom.js";
import { send } from "./link.js";
import { chip, icon, iconButton, lettered, line, option, picker, stepper, swatch, unitOptions } from "./parts.js";
import { canTap, openSheet, show, tap, tapButton } from "./shell.js";

/** @typedef {Required<gma.Query>} Query */

/**
 * Null while the screen follows the battle.
 * @type {Query | null}
 */
let chosen = null;
/** @type {{about: string, units: gma.Unit[]} | null} */
let asked = null;
/** @type {gma.Response | null} */
let answer = null;
let isAnswered = false;
let isUnfolded = false;

export function followTheBattle() {
  chosen = null;
}

/** @param {gma.Question} question */
export function askAbout(question) {
  chosen = { ...question, settings: {} };
  show("combat");
}

/** @type {(target: string, view: gma.View) => void} */
export function aimAt(target, view) {
  askAbout({ ...queryIn(view), target, reminder: "" });
}

/** @param {gma.View} view */
function candidates(view) {
  const inPlay = view.units.filter((unit) => unit.is_in_play);
  // The GM may choose any unit, since in some games the fallen shoot back.
  if (view.remote) return { units: [...new Set([...inPlay, ...view.units])], targets: inPlay };
  return { units: inPlay.filter((unit) => unit.is_own), targets: inPlay.filter((unit) => !unit.is_own) };
}

/** @type {(view: gma.View) => Query} */
function queryIn(view) {
  const { units, targets } = candidates(view);
  const wanted = chosen ?? view.likely;
  // A reminder can be for a unit that has left play, such as one that shoots back as it falls.
  if (wanted?.reminder && view.due.some((each) => each.question?.reminder === wanted.reminder)) {
    return { settings: {}, ...wanted };
  }
  const unit = units.find((each) => each.id === wanted?.unit) ?? units[0];
  const others = targets.filter((each) => each !== unit);
  const target = others.find((each) => each.id === wanted?.target) ?? others.find((each) => each.side !== unit?.side);
  const isAsChosen = unit?.id === chosen?.unit && (target?.id ?? "") === chosen?.target;
  return {
    procedure: view.procedures.find((each) => each === wanted?.procedure) ?? view.procedures[0] ?? "",
    unit: unit?.id ?? "",
    target: target?.id ?? "",
    reminder: "",
    settings: chosen && isAsChosen ? chosen.settings : {},
  };
}

/** @type {(query: Query, view: gma.View) => Promise<void>} */
async function refresh(query, view) {
  const about = JSON.stringify([query, view.step]);
  if (about === asked?.about && view.units === asked.units) return;
  asked = { about, units: view.units };
  isAnswered = false;
  answer = await send({ type: "ask", query });
  isAnswered = true;
}

/** @param {gma.View} view */
export function combatScreen(view) {
  const query = queryIn(view);
  if (!query.unit) return h("p.empty", {}, "No unit of yours is in play.");
  if (!query.target && !view.remote)
    return h("p.empty", {}, "No enemy is in sight. Your weapons’ figures are under Units.");
  refresh(query, view);
  const numbers = answer?.type === "numbers" ? answer : null;
  /** @param {Record<string, number>} settings */
  const set = (settings) => (chosen = { ...query, settings: { ...query.settings, ...settings } });
  return [
    !view.remote && h("h2.label", {}, "What do I need?"),
    matchup(query, view, numbers?.has_target ?? true),
    h(
      "div.numbers",
      { "aria-busy": !isAnswered },
      answer?.type === "refused" && h("p.empty", {}, answer.text),
      numbers && scores(numbers, set),
    ),
    numbers && actions(numbers, query, view),
  ];
}

/** @type {(query: Query, view: gma.View, hasTarget: boolean) => Part} */
function matchup(query, view, hasTarget) {
  const { units, targets } = candidates(view);
  /** @param {Partial<Query>} change */
  const pick = (change) => (chosen = { ...query, reminder: "", settings: {}, ...change });
  /**
   * The list lies unseen over the name, since its own face would cut "Marine squad 2" to "Marine sq…".
   * @type {(label: string, role: "unit" | "target", listed: gma.Unit[]) => Part}
   */
  const unitPicker = (label, role, listed) => {
    const unit = view.units.find((each) => each.id === query[role]);
    const options = unitOptions(view.units.filter((each) => listed.includes(each) || each === unit));
    const face = h("p", { "aria-hidden": true }, unit && [swatch(unit.colour), lettered(unit)]);
    const reminder = role === "target" ? query.reminder : "";
    const list = picker(label, options, query[role], (id) => pick({ [role]: id, reminder }));
    return h("div.named", {}, face, list);
  };
  const procedures = [...new Set([...view.procedures, query.procedure])].map((each) => option(each, each));
  const swap = () => pick({ unit: query.target, target: query.unit });
  return h(
    "div.matchup",
    {},
    h(
      "div.pair",
      {},
      picker("Roll for", procedures, query.procedure, (procedure) => pick({ procedure })),
      view.remote && hasTarget && iconButton("swap", "Swap the unit and the target", swap),
    ),
    h(
      "div.pair",
      {},
      unitPicker("Unit", "unit", units),
      hasTarget && [
        icon("next"),
        unitPicker(
          "Target",
          "target",
          targets.filter((each) => each.id !== query.unit),
        ),
      ],
    ),
  );
}

/** @typedef {(settings: Record<string, number>) => unknown} Setter */

/** @type {(numbers: gma.Numbers, set: Setter) => Child} */
function scores({ caution, grid, strips, controls, notes }, set) {
  return [
    line("p.card.due", caution),
    grid && rangeGrid(grid, set),
    strips.map((each) => strip(each, set)),
    notes.map((note) => h("p.small", {}, note)),
    controls.length > 0 && h("div.card.settings", {}, settings(controls, set)),
  ];
}

/**
 * The scores, which open to their reasons and the choice of weapon.
 * @type {(strip: gma.Strip, set: Setter) => Part}
 */
function strip({ title, detail, scores, controls }, set) {
  const heading = h(
    "span.heading",
    {},
    h("span.grows", {}, line("b", title), " ", line("span.small", detail)),
    icon("south"),
  );
  const reasons = scores.map(({ name, reasons }) => reasons && h("p.small", {}, h("b", {}, name), `: ${reasons}`));
  const figures = h("span.scores", {}, scores.map(score));
  if (!title) return h("div.card", {}, figures, reasons, settings(controls, set));
  return h(
    "details.strip",
    {},
    h("summary", { "data-single": scores.length === 1 }, heading, figures),
    h("div.card", {}, reasons, settings(controls, set)),
  );
}

/** @param {gma.Score} shown */
function score({ name, text, die }) {
  const figure = h(
    "span",
    {},
    h("b", { "data-long": text.length > 4 }, text),
    " ",
    die !== "on D6" && line("span.small", die),
  );
  return h("span.score", {}, h("span.label", {}, name), " ", figure);
}

/**
 * A long one folds to the chosen range, so that it leaves the scores in sight.
 * @type {(grid: gma.Grid, set: Setter) => Part}
 */
function rangeGrid({ title, covers, rows }, set) {
  const current = rows.filter((row) => row.cells.some((cell) => cell.is_chosen));
  const canFold = rows.length > 3 && current.length > 0;
  const header = ["Range", ...covers].map((text) => h("th", { scope: "col" }, text));
  const body = (canFold && !isUnfolded ? current : rows).map((row) => {
    const cells = row.cells.map(({ text, is_chosen, settings }, place) => {
      const label = `${row.title}, ${covers[place]}: ${text}`;
      const state = { "aria-label": label, "aria-pressed": is_chosen, "data-long": text.length > 3 };
      return h("td", {}, h("button", { ...state, onclick: () => set(settings) }, text));
    });
    return h("tr", { key: row.title }, h("th", { scope: "row" }, row.title), cells);
  });
  const fold = { "aria-expanded": isUnfolded, onclick: () => (isUnfolded = !isUnfolded) };
  return h(
    "div.card.grid",
    {},
    h("div.titled", {}, h("h2.label.grows", {}, title), canFold && h("button.link", fold, "All ranges", icon("south"))),
    h("table", { "aria-label": title }, h("tbody", {}, h("tr", {}, header), body)),
  );
}

/** @type {(controls: gma.Control[], set: Setter) => Child} */
function settings(controls, set) {
  const usual = controls.filter((each) => !each.is_rare).map((each) => control(each, set));
  const rare = controls.filter((each) => each.is_rare).map((each) => control(each, set));
  return [
    usual.length > 0 && h("div.chips", {}, usual),
    rare.length > 0 && h("details.more", {}, h("summary", {}, "More"), h("div.chips", {}, rare)),
  ];
}

/** @type {(control: gma.Control, set: Setter) => Child} */
function control(shown, set) {
  const { key, label, sort, options } = shown;
  // Until the answer comes, a second tap counts on from the first.
  const value = isAnswered ? shown.value : (chosen?.settings[key] ?? shown.value);
  if (sort === "toggle") return chip(label, value !== 0, () => set({ [key]: value ? 0 : 1 }));
  if (sort === "count") {
    const byTheBook = () => {
      if (chosen) delete chosen.settings[key];
    };
    return [
      stepper(label, { ...shown, value }, (count) => set({ [key]: count })),
      shown.is_overruled && h("button.link", { key, onclick: byTheBook }, "By the book"),
    ];
  }
  const listed = options.map((text, place) => option(place, text));
  return picker(label, listed, value, (place) => set({ [key]: Number(place) }));
}

/** @type {(numbers: gma.Numbers, query: Query, view: gma.View) => Child} */
function actions(numbers, query, view) {
  if (!numbers.can_roll && !numbers.can_enter) return null;
  const roll = () => isAnswered && apply({ type: "roll", query });
  const enter = () => isAnswered && realDice(numbers, query, view.step);
  return h(
    "div.buttons.actions",
    {},
    numbers.can_enter && h("button", { "aria-disabled": !isAnswered, onclick: enter }, "Enter the result"),
    numbers.can_roll &&
      h("button.strong", { "aria-disabled": !isAnswered || !canTap(), onclick: roll }, "Roll and apply"),
  );
}

/** @param {import("./link.js").Draft<gma.Roll | gma.Enter>} draft */
async function apply(draft) {
  if (await tap(draft)) followTheBattle();
}

/** @type {(numbers: gma.Numbers, query: Query, step: string) => void} */
function realDice({ tallies, results }, query, step) {
  /** @type {Record<string, number>} */
  const counts = Object.fromEntries(tallies.map(({ id }) => [id, 0]));
  /** @type {(spec: string, text: string, result: string) => Part} */
  const finish = (spec, text, result) =>
    tapButton(spec, { onclick: () => apply({ type: "enter", query, counts, result }) }, text);
  openSheet("What the players rolled", (view) => {
    if (view.step !== step) return h("p", {}, "The battle has moved on. Close this, and look at the numbers again.");
    return [
      tallies.map(({ id, label, most }) =>
        stepper(label, { value: counts[id] ?? 0, low: 0, high: most }, (count) => (counts[id] = count)),
      ),
      results.length
        ? results.map(({ id, text }) => finish("button", text, id))
        : finish("button.primary", "Apply", ""),
    ];
  });
}
