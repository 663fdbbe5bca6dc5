// The small parts that screens are built from.

/** @import {Child, Part} from "./dom.js" */
import { h } from "./dom.js";

const ICONS = {
  now: "M6 21V4h13l-3 4.5 3 4.5H6",
  units: "M6 8a3 3 0 1 0 6 0 3 3 0 1 0-6 0M3 20a6 6 0 0 1 12 0M16 5.5a3 3 0 0 1 0 5M18 15a6 6 0 0 1 3 5",
  combat: "M5 12a7 7 0 1 0 14 0 7 7 0 1 0-14 0M12 2v6M12 16v6M2 12h6M16 12h6",
  map: "m3 6 6-2 6 2 6-2v14l-6 2-6-2-6 2zM9 4v14M15 6v14",
  secrets: "M4 5h16v11h-9l-4 4v-4H4z",
  brief: "M6 3h8l4 4v14H6zM9 11h6M9 15h6",
  search: "M4 10.5a6.5 6.5 0 1 0 13 0 6.5 6.5 0 1 0-13 0M15.5 15.5 20 20",
  next: "M5 12h14M13 6l6 6-6 6",
  undo: "M9 5 4 10l5 5M4 10h10a5 5 0 0 1 0 10h-3",
  swap: "M4 8h15l-4-4M20 16H5l4 4",
  close: "m6 6 12 12M18 6 6 18",
  plus: "M12 5v14M5 12h14",
  minus: "M5 12h14",
  fit: "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5",
  north: "m6 15 6-6 6 6",
  south: "m6 9 6 6 6-6",
  west: "m15 6-6 6 6 6",
  east: "m9 6 6 6-6 6",
};

/** @typedef {keyof typeof ICONS} Icon */

/** @param {Icon} name */
export function icon(name) {
  return h("svg.icon", { viewBox: "0 0 24 24", "aria-hidden": true }, h("path", { d: ICONS[name] }));
}

/** @type {(name: Icon, label: string, onclick: () => unknown) => Part} */
export function iconButton(name, label, onclick) {
  return h("button.square", { type: "button", "aria-label": label, onclick }, icon(name));
}

/** @param {string} colour */
export function swatch(colour) {
  const square = h("rect", { width: 12, height: 12, rx: 3, fill: colour });
  return colour && h("svg.swatch", { viewBox: "0 0 12 12", "aria-hidden": true }, square);
}

/**
 * Nothing where there is no text.
 * @type {(spec: string, text: string) => Child}
 */
export function line(spec, text) {
  return text && h(spec, {}, text);
}

/**
 * Nothing where there are no items.
 * @type {(title: string, items: Child[]) => Child}
 */
export function group(title, items) {
  return items.length > 0 && h("section.group", { key: title, "aria-label": title }, h("h2", {}, title), items);
}

/** @type {(label: string, options: Child, value: string | number, choose: (value: string) => unknown) => Part} */
export function picker(label, options, value, choose) {
  /** @param {{target: HTMLSelectElement}} event */
  const onchange = (event) => choose(event.target.value);
  return h("label.field", { key: label }, h("span", {}, label), h("select", { value, onchange }, options));
}

/** @type {(value: string | number, text: string) => Part} */
export function option(value, text) {
  return h("option", { key: value, value }, text);
}

/** @param {gma.Unit[]} units */
export function unitOptions(units) {
  return bySide(units).map(([label, own]) =>
    h(
      "optgroup",
      { key: label, label },
      own.map((unit) => option(unit.id, lettered(unit))),
    ),
  );
}

/** @param {gma.Unit} unit */
export function lettered({ letter, name }) {
  return letter ? `${letter} · ${name}` : name;
}

/** @type {(units: gma.Unit[]) => [string, gma.Unit[]][]} */
export function bySide(units) {
  return [...new Set(units.map((unit) => unit.side))].map((side) => [side, units.filter((unit) => unit.side === side)]);
}

/** @type {(text: string, isOn: boolean, onclick: () => unknown) => Part} */
export function chip(text, isOn, onclick) {
  return h("button.chip", { key: text, type: "button", "aria-pressed": isOn, onclick }, text);
}

/**
 * @param {string} label
 * @param {{value: number, low: number, high: number, step?: number, scale?: number}} range
 * @param {(value: number) => unknown} set
 */
export function stepper(label, { value, low, high, step = 1, scale = 1 }, set) {
  return h(
    "div.stepper",
    { key: label, role: "group", "aria-label": label },
    h("span", {}, label),
    iconButton("minus", `Less: ${label}`, () => set(Math.max(value - step, low))),
    h("output", {}, String(Math.round(value * scale * 2) / 2).replace("-", "−")),
    iconButton("plus", `More: ${label}`, () => set(Math.min(value + step, high))),
  );
}

/** @type {(label: string, value: string, write: (text: string) => unknown) => Part} */
export function textBox(label, value, write) {
  /** @type {gma.LONGEST_TEXT} */
  const maxlength = 1000;
  /** @param {{target: HTMLTextAreaElement}} event */
  const oninput = (event) => write(event.target.value);
  return h("label.field", {}, h("span", {}, label), h("textarea", { rows: 3, maxlength, value, oninput }));
}

/** @type {(name: string, shown: gma.Figure[], remark: string) => Part} */
export function figures(name, shown, remark) {
  const pairs = shown.map(({ label, text }) => h("div", {}, h("dt", {}, label), h("dd", {}, text)));
  return h("div", {}, line("h3", name), pairs.length > 0 && h("dl", {}, pairs), line("p.small", remark));
}

/** @type {(title: string, rows: Child[][]) => Part} */
export function table(title, [header = [], ...body]) {
  /** @type {(tag: string, cells: Child[]) => Part} */
  const row = (tag, cells) =>
    h(
      "tr",
      {},
      cells.map((cell) => h(tag, {}, cell)),
    );
  const rows = [row("th", header), body.map((cells) => row("td", cells))];
  const scrolls = { tabindex: 0, role: "group", "aria-label": title || "Table" };
  return h("div.wide", scrolls, h("table", {}, line("caption", title), h("tbody", {}, rows)));
}

/** @param {gma.Block[]} blocks */
export function prose(blocks) {
  return h("div.prose", {}, blocks.map(block));
}

/** @param {gma.Block} shown */
function block({ sort, runs, marker, depth, rows }) {
  const cells = rows.map((row) => row.map(words));
  if (sort === "table") return table("", cells);
  if (sort === "rule") return h("hr");
  const tag = sort === "heading" ? "h4" : "p";
  return h(`${tag}.${sort}`, { "data-depth": depth }, line("span.marker", marker), h("span", {}, words(runs)));
}

/** @param {gma.Run[]} runs */
function words(runs) {
  return runs.map(({ text, tags }) => (tags.length ? h(["span", ...tags].join("."), {}, text) : text));
}
