// The connection to the GM's computer, which mends itself.

/** @type {gma.REVOKED} */
const REVOKED = 4401;
/** @type {gma.CROWDED} */
const CROWDED = 4409;
const QUIET_MS = 4000;
const DEAD_MS = 8000;

/**
 * @typedef {"connecting" | "live" | "lost" | "crowded" | "revoked"} Status
 * @typedef {(view: gma.View | null, before: gma.View | null) => void} Listener
 */
/**
 * @template M
 * @typedef {M extends unknown ? Omit<M, "id" | "seen"> : never} Draft
 */

export const link = {
  /** @type {gma.View | null} */
  view: null,
  /** @type {Status} */
  status: "connecting",
  heardAt: 0,
};

/** @type {Map<string, {message: gma.Incoming, resolve: (response: gma.Response) => void}>} */
const unanswered = new Map();
/** @type {WebSocket | null} */
let socket = null;
let triedAt = 0;
/** @type {Listener} */
let listener;

/** @param {Listener} onChange Called whenever anything arrives, or the status changes. */
export function start(onChange) {
  listener = onChange;
  connect();
  setInterval(check, 1000);
  document.addEventListener("visibilitychange", check);
}

/**
 * Sends it again after each break, until it is answered. It takes the place of an unanswered message of its type,
 * whose promise is never settled, so that a late answer cannot overwrite a newer one.
 * @param {Draft<gma.Inquiry> | (Draft<gma.PlayerTap | gma.RemoteTap> & {seen: string})} draft
 * @returns {Promise<gma.Response>}
 */
export function send(draft) {
  const message = { ...draft, id: crypto.getRandomValues(new Uint32Array(4)).join("-") };
  if (link.status === "live") socket?.send(JSON.stringify(message));
  return new Promise((resolve) => unanswered.set(message.type, { message, resolve }));
}

// A socket that died while the phone slept or left the Wi-Fi still looks open. Only its silence tells.
function check() {
  if (document.hidden) return;
  const silence = Date.now() - Math.max(link.heardAt, triedAt);
  // A link that was turned away is tried less often. It works again if the GM comes back to its battle.
  if (silence > DEAD_MS || (!socket && link.status === "lost")) connect();
  else if (silence > QUIET_MS && link.status === "live") send({ type: "ping" });
}

function connect() {
  if (socket) {
    socket.onmessage = socket.onclose = null;
    socket.close();
    if (link.status === "live" || link.status === "connecting") become("lost");
  }
  triedAt = Date.now();
  socket = new WebSocket(`${location.origin.replace("http", "ws")}${location.pathname}/live`);
  socket.onmessage = (event) => receive(JSON.parse(event.data));
  socket.onclose = ({ code }) => {
    socket = null;
    if (code === REVOKED) {
      link.view = null;
      become("revoked");
    } else become(code === CROWDED ? "crowded" : "lost");
  };
}

/** @param {Status} status */
function become(status) {
  link.status = status;
  listener(link.view, link.view);
}

/**
 * In a list, a number stands for the item that had that place before.
 * @type {(before: gma.View | null, changes: gma.Update["view"]) => gma.View}
 */
function updated(before, changes) {
  const fields = Object.entries(changes).map(([name, value]) => {
    const earlier = before && Reflect.get(before, name);
    return [
      name,
      Array.isArray(value) ? value.map((item) => (typeof item === "number" ? earlier[item] : item)) : value,
    ];
  });
  return { ...before, ...Object.fromEntries(fields) };
}

/** @param {gma.Update | gma.Reply} frame */
function receive(frame) {
  const before = link.view;
  link.heardAt = Date.now();
  if (frame.type === "update") {
    link.view = updated(before, frame.view);
    if (link.status !== "live") for (const { message } of unanswered.values()) socket?.send(JSON.stringify(message));
    link.status = "live";
  } else {
    const asked = [...unanswered.values()].find(({ message }) => message.id === frame.id);
    if (asked) unanswered.delete(asked.message.type);
    asked?.resolve(frame.response);
  }
  listener(link.view, before);
}
