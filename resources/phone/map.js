// The seat's map, on which a player can plot a move.

/** @import {Point} from "./camera.js" */
/** @import {Child, Part} from "./dom.js" */
import { apart, gestures, inView, lookAt, zoomBy } from "./camera.js";
import { h } from "./dom.js";
import { link, send } from "./link.js";
import { iconButton, line, option, picker, unitOptions } from "./parts.js";
import { request } from "./secrets.js";
import { show, tap, tapButton } from "./shell.js";

const [TOKEN_PX, FINGER_PX, LABEL_PX] = [9, 22, 10];
/** What the heading, the controls and the tabs need of the phone's height. */
const AROUND_PX = 300;
const NUDGES = /** @type {const} */ ([
  ["west", -0.5, 0],
  ["north", 0, -0.5],
  ["south", 0, 0.5],
  ["east", 0.5, 0],
]);

let selected = "";
/** @type {{to: Point | null, measured: gma.Response | null} | null} */
let move = null;
/**
 * Kept, since it has hundreds of shapes that do not change as the map is dragged.
 * @type {WeakMap<gma.Scenery, Part>}
 */
const grounds = new WeakMap();

/** @param {string} unit */
export function showOnMap(unit) {
  select(unit);
  show("map");
}

/** @param {string} unit */
function select(unit) {
  selected = unit;
  move = null;
  zoom(1);
}

/**
 * About the chosen unit, if there is one.
 * @param {number} factor
 */
function zoom(factor) {
  zoomBy(factor);
  const { view } = link;
  const point = move?.to ?? view?.tokens.find((each) => each.unit === selected);
  if (view && point) lookAt({ x: point.x / view.scenery.width, y: point.y / view.scenery.depth });
}

/** @param {gma.View} view */
export function mapScreen(view) {
  const unit = view.units.find((each) => each.id === selected);
  if (!unit?.can_move) move = null;
  const zooms = [
    iconButton("minus", "Zoom out", () => zoom(1 / 1.6)),
    iconButton("plus", "Zoom in", () => zoom(1.6)),
    iconButton("fit", "Whole table", () => zoomBy(0)),
  ];
  const waiting = view.requests.filter((each) => each.unit === selected && each.point && each.fate === "waiting");
  return [
    h("div.map", {}, drawing(view), h("div.zooms", {}, zooms)),
    waiting.map((each) => !move && request(each, view)),
    move && unit ? plotting(unit, view) : choosing(unit, view),
  ];
}

/** @type {(unit: gma.Unit | undefined, view: gma.View) => Child} */
function choosing(unit, view) {
  const listed = view.units.filter((each) => each.can_move || view.tokens.some((token) => token.unit === each.id));
  if (!listed.length && !view.tokens.length) return h("p.empty", {}, "No unit is on the map.");
  const described = view.tokens.find((each) => each.unit === selected)?.description;
  const begin = () => (move = { to: null, measured: null });
  return h(
    "div.card",
    {},
    h(
      "div.pair",
      {},
      picker("Unit", [option("", "Tap a token, or choose"), unitOptions(listed)], unit?.id ?? "", select),
      unit?.can_move && h("button.primary", { onclick: begin }, "Move"),
    ),
    line("p.muted", described ?? (unit ? "It is not on the map." : "")),
  );
}

/** @type {(unit: gma.Unit, view: gma.View) => Part} */
function plotting(unit, view) {
  const { to, measured } = move ?? {};
  const middle = { x: view.scenery.width / 2, y: view.scenery.depth / 2 };
  const from = to ?? view.tokens.find((each) => each.unit === unit.id) ?? middle;
  const nudges = NUDGES.map(([way, x, y]) =>
    iconButton(way, `A little ${way}`, () => plot({ x: from.x + x, y: from.y + y }, view.scenery)),
  );
  const onclick = async () => {
    if (to && (await tap({ type: "move", unit: unit.id, ...to }))) move = null;
  };
  const distance = measured?.type === "measured" || measured?.type === "refused" ? measured.text : "";
  const warning = measured?.type === "measured" ? measured.warning : "";
  return h(
    "div.card.plotting",
    {},
    h(
      "p",
      { role: "status" },
      h("b", {}, unit.name),
      `: ${to ? distance : "tap where it goes."} `,
      line("b.warning", warning),
    ),
    h("div.buttons", {}, nudges),
    h(
      "div.buttons",
      {},
      h("button", { onclick: () => (move = null) }, "Cancel"),
      tapButton("button.primary", { disabled: !to, onclick }, "Send to the GM"),
    ),
  );
}

/** @type {(point: Point, table: gma.Scenery) => Promise<void>} */
async function plot({ x, y }, { width, depth }) {
  const to = { x: Math.min(Math.max(x, 0), width), y: Math.min(Math.max(y, 0), depth) };
  const plotted = { to, measured: move?.measured ?? null };
  move = plotted;
  plotted.measured = await send({ type: "measure", unit: selected, ...to });
}

/** @param {gma.View} view */
function drawing({ scenery, tokens, requests }) {
  const { left, top, across, down } = inView(scenery);
  const width = document.body.clientWidth;
  const height = Math.max(innerHeight - AROUND_PX, 220);
  const pixel = Math.max(across / width, down / height);
  const radius = Math.max(TOKEN_PX * pixel, 0.6);
  /** @param {Point} point */
  const onTap = (point) => {
    const [nearest] = [...tokens].sort((one, other) => apart(one, point) - apart(other, point));
    if (move) plot(point, scenery);
    else selected = nearest && apart(nearest, point) < Math.max(FINGER_PX * pixel, radius) ? nearest.unit : "";
  };
  /** @type {(unit: string, to: Point) => Part} */
  const route = (unit, to) => {
    const from = tokens.find((each) => each.unit === unit) ?? to;
    const path = h("path", { d: `M${from.x} ${from.y}L${to.x} ${to.y}` });
    return h("g.route", {}, path, h("circle", { cx: to.x, cy: to.y, r: radius * 0.7 }));
  };
  if (!grounds.has(scenery)) grounds.set(scenery, ground(scenery));
  const frame = {
    viewBox: `${left} ${top} ${across} ${down}`,
    height,
    role: "group",
    "aria-label": scenery.description,
  };
  return h(
    "svg",
    { ...frame, ...gestures(scenery, onTap) },
    grounds.get(scenery),
    labels(scenery, LABEL_PX * pixel, tokens),
    requests.map(({ unit, point, fate }) => point && fate === "waiting" && route(unit, { x: point[0], y: point[1] })),
    move?.to && route(selected, move.to),
    tokens.map((each) => token(each, radius)),
  );
}

/** @param {gma.Scenery} table */
function ground({ width, depth, ground, shapes }) {
  return h("g", { "aria-hidden": true }, h("rect", { width, height: depth, fill: ground }), shapes.map(shape));
}

/**
 * They are of one size at any zoom, so those that would overlap a token or each other wait until there is room.
 * @type {(table: gma.Scenery, size: number, tokens: gma.Token[]) => Part}
 */
function labels(table, size, tokens) {
  /** @param {{text: string}} label */
  const reach = (label) => label.text.length * size * 0.3;
  const taken = tokens.flatMap(({ x, y }) => [y, y + size].map((y) => ({ x, y, text: "(A)" })));
  /** @type {gma.Lettering[]} */
  const shown = [];
  for (const each of table.labels) {
    const x = Math.min(Math.max(each.x, reach(each)), table.width - reach(each));
    const isClear = [...taken, ...shown].every(
      (other) => Math.abs(other.y - each.y) > size * 1.2 || Math.abs(other.x - x) > reach(other) + reach(each),
    );
    if (isClear) shown.push({ ...each, x, size });
  }
  return h("g.labels", {}, shown.map(lettering));
}

/** @type {(token: gma.Token, radius: number) => Part} */
function token({ unit, description, x, y, shapes, icons, words }, radius) {
  return h(
    "g.token",
    { key: unit, role: "img", "aria-label": description, transform: `translate(${x} ${y}) scale(${radius})` },
    unit === selected && h("circle.selected", { r: 1.9 }),
    shapes.map(shape),
    icons.map(({ text, x, y, size, ink }) => {
      const box = { x: x - size / 2, y: y - size / 2, width: size, height: size };
      return h("image", { ...box, href: `/icons/status/${text}.svg`, "data-ink": ink });
    }),
    words.map(lettering),
  );
}

/** @param {gma.Shape} shown */
function shape({ points, stroke, fill, weight, is_dashed, is_closed, opacity }) {
  return h(is_closed ? "polygon" : "polyline", {
    points,
    fill: fill || "none",
    "fill-opacity": opacity,
    stroke: stroke || "none",
    "stroke-width": weight,
    "stroke-dasharray": is_dashed && "4 2.5",
  });
}

/**
 * Set large and scaled down, since browsers round the size of small type or refuse it.
 * @param {gma.Lettering} shown
 */
function lettering({ text, x, y, size, ink }) {
  return h("text", { transform: `translate(${x} ${y}) scale(${size / 16})`, fill: ink }, text);
}
