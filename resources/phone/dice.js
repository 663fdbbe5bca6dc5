// Drawn dice. A die's shape says how many sides it has. Successes are solid and ticked, and failures hollow.

import { h } from "./dom.js";
import { line } from "./parts.js";

const ROUND = "M0-10a10 10 0 1 0 0 20 10 10 0 1 0 0-20";
/** @type {Record<number, string>} */
const OUTLINES = {
  4: "M0-11 11 8h-22z",
  6: "M-6-10H6q4 0 4 4V6q0 4-4 4H-6q-4 0-4-4V-6q0-4 4-4",
  8: "M0-11 11 0 0 11-11 0z",
  10: "M0-11 11 3 0 11-11 3z",
  12: "M0-10 10.5-2.5 6.5 10h-13l-4-12.5z",
  20: "M0-11 9.5-5.5v11L0 11l-9.5-5.5v-11z",
};
const [MIDDLE, TWO, FOUR] = ["M0 0h0", "M-5 5h0M5-5h0", "M-5 5h0M5-5h0M-5-5h0M5 5h0"];
const PIPS = ["", MIDDLE, TWO, TWO + MIDDLE, FOUR, FOUR + MIDDLE, `${FOUR}M-5 0h0M5 0h0`];

/** @param {gma.Dice[]} handfuls */
export function tray(handfuls) {
  return handfuls.map(({ title, needs, result, tosses, opposing }) =>
    h(
      "div.handful",
      {},
      h("p.small", {}, [title, needs].filter(Boolean).join(" · "), " ", line("b", result)),
      h(
        "div.tosses",
        { role: "img", "aria-label": tosses.map(spoken).join("; ") },
        tosses.map((each) => toss(each, opposing)),
      ),
    ),
  );
}

/** @param {gma.Toss} toss */
function spoken({ faces, total, success }) {
  const verdict = success ? "success" : "failure";
  return [faces.join(" and ") || total, success === null ? "" : verdict].join(" ").trim();
}

/** @type {(toss: gma.Toss, opposing: number) => import("./dom.js").Part} */
function toss({ sides, faces, total, success }, opposing) {
  const isSum = sides.length > 1;
  const dice = sides.map((each, place) => [
    place === sides.length - opposing && h("span", {}, "v"),
    die(each, faces[place] ?? (isSum ? null : total)),
  ]);
  const showsTotal = !opposing && total !== null && (isSum || total !== (faces[0] ?? total));
  return h("span.toss", { "data-success": String(success), "data-sum": isSum }, dice, showsTotal && h("b", {}, total));
}

/** @type {(sides: number, face: number | null) => import("./dom.js").Part} */
function die(sides, face) {
  const pips = sides === 6 && PIPS[face ?? 0];
  return h(
    "svg.die",
    { viewBox: "-12 -12 24 24" },
    h("path.outline", { d: OUTLINES[sides] ?? ROUND }),
    pips ? h("path.pips", { d: pips }) : h("text", { y: sides === 4 ? 2 : 0.5 }, face),
  );
}
