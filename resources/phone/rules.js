// The rules search, and the entries that it opens.

import { h } from "./dom.js";
import { link, send } from "./link.js";
import { figures, line, prose, table } from "./parts.js";
import { notify, openSheet } from "./shell.js";

/** @type {gma.LONGEST_SEARCH} */
const LONGEST_SEARCH = 100;
const PAUSE_MS = 150;

let sought = "";
/** @type {gma.Found[] | null} */
let found = null;
let pause = 0;

export function rulesScreen() {
  const box = { type: "search", maxlength: LONGEST_SEARCH, autocomplete: "off", value: sought, oninput: search };
  const entries = (found ?? []).map(({ id, name, kind }) =>
    h("button.entry", { key: id, onclick: () => read(id) }, h("b", {}, name), " ", h("span.small", {}, kind)),
  );
  const advice = found ? "Nothing matches that." : "Find a weapon, a profile, a status or a rule.";
  return [
    h("label.field", { role: "search" }, h("span", {}, "Search the rules"), h("input", box)),
    sought.trim() && entries.length ? h("div.card.rows", {}, entries) : h("p.empty", { role: "status" }, advice),
  ];
}

/** @param {{target: HTMLInputElement}} event */
function search(event) {
  sought = event.target.value;
  clearTimeout(pause);
  pause = setTimeout(async () => {
    const response = await send({ type: "search", text: sought });
    found = response.type === "findings" && sought.trim() ? response.entries : null;
  }, PAUSE_MS);
}

/** @param {gma.Choice[]} entries */
export function ruleLinks(entries) {
  const links = entries.map(({ id, text }) => h("button.chip.link", { key: id, onclick: () => read(id) }, text));
  return links.length > 0 && h("div.chips", { role: "group", "aria-label": "Rules" }, links);
}

/** @param {string} entry */
async function read(entry) {
  if (link.status !== "live") return notify("The rules cannot be read without a connection.", true);
  const response = await send({ type: "read", entry });
  if (response.type === "refused") notify(response.text, true);
  if (response.type !== "article") return;
  openSheet(response.name, () => [
    line("p.small", response.source),
    response.tables.map(fitted),
    prose(response.text),
    ruleLinks(response.see),
  ]);
}

/**
 * A single row of figures wraps, where a table would scroll.
 * @param {gma.Table} shown
 */
function fitted({ title, columns, rows }) {
  if (rows.length !== 1 || columns.length < 3) return table(title, [columns, ...rows]);
  const pairs = columns.map((label, place) => ({ label, text: rows[0]?.[place] ?? "" }));
  return figures(title, pairs, "");
}
