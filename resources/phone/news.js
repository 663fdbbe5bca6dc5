// What has changed that the person holding the phone should be told of.

import { FATES } from "./secrets.js";

/** @typedef {{id: string, screen: string, text: string}} News */

/** @type {Set<string>} */
const read = new Set();

/** @type {(view: gma.View) => News[]} */
function newsIn({ remote, due, requests, whispers, brief }) {
  const owed = due.map(({ id, title, subject }) => ({ id, screen: "now", text: `Due: ${title}. ${subject}` }));
  if (remote)
    return [...owed, ...requests.map(({ id, side, text }) => ({ id, screen: "now", text: `${side}: ${text}` }))];
  const settled = requests.filter(({ fate }) => fate !== "waiting");
  const revealed = brief.filter((each) => each.is_revealed);
  return [
    ...owed,
    ...whispers.map(({ id, text }) => ({ id, screen: "secrets", text: `The GM whispers: ${text}` })),
    ...settled.map(({ id, fate, text }) => ({ id: id + fate, screen: "secrets", text: `${FATES[fate]}: ${text}` })),
    ...revealed.map(({ id }) => ({ id, screen: "brief", text: "The GM has added to your brief." })),
  ];
}

/** @type {(view: gma.View, before: gma.View) => News[]} */
export function newsSince(view, before) {
  const known = new Set(newsIn(before).map(key));
  return newsIn(view).filter((each) => !known.has(key(each)));
}

/**
 * The number on a screen's tab. What is owed counts until it is settled, and the rest until it has been on show.
 * @type {(view: gma.View, screen: string, isShown: boolean) => number}
 */
export function countFor(view, screen, isShown) {
  const news = newsIn(view).filter((each) => each.screen === screen);
  if (isShown && screen !== "now") for (const each of news) read.add(key(each));
  return news.filter((each) => !read.has(key(each))).length;
}

/** @param {News} news */
function key({ screen, id }) {
  return `${screen} ${id}`;
}
