// The brief, the special rules and the objectives.

import { h } from "./dom.js";
import { group, line, prose } from "./parts.js";
import { openSheet, tap, tapButton } from "./shell.js";

/** @param {gma.View} view */
export function briefScreen({ battle, brief }) {
  const parts = [...new Set(brief.map((each) => each.part))];
  return [
    h("h2.large", {}, battle),
    parts.map((part) => group(part, brief.filter((each) => each.part === part).map(passage))),
    !brief.length && h("p.empty", {}, "There is no brief."),
  ];
}

/** @param {gma.Passage} shown */
function passage(shown) {
  const tag = shown.is_revealed ? h("span.tag.new", {}, "Revealed to you") : line("span.tag", shown.secret);
  return h(
    "article.card",
    { key: shown.id, "aria-label": shown.heading || null },
    (shown.heading || tag) && h("div.titled", {}, line("h3", shown.heading), tag),
    prose(shown.text),
    shown.reveal_to.length > 0 && h("button.aside", { onclick: () => reveal(shown) }, "Reveal…"),
  );
}

/** @param {gma.Passage} shown */
function reveal({ id, heading, text, reveal_to }) {
  openSheet(heading || "Reveal", () => [
    prose(text),
    reveal_to.map((side) =>
      tapButton(
        "button.strong",
        { onclick: () => tap({ type: "reveal", passage: id, side: side.id }) },
        `Reveal to ${side.text}`,
      ),
    ),
  ]);
}
