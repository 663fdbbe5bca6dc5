// Describes elements as plain data, and changes the page to match. An element that is still wanted is kept, and so
// are its focus, its scroll and its half-typed text. Strings only ever become text nodes.

/**
 * @typedef {string | number | boolean | null | undefined | ((event: any) => unknown)} Attribute
 * @typedef {{spec: string, attributes: Record<string, Attribute>, children: Child[]}} Part
 * @typedef {Part | string | number | false | null | undefined | Children} Child
 * @typedef {Array<Child>} Children
 */

const SVG = "http://www.w3.org/2000/svg";

/** @type {WeakMap<Node, {key: string, part: Part | string}>} */
const drawn = new WeakMap();

/**
 * @param {string} spec A tag and its classes, such as "button.primary".
 * @param {Record<string, Attribute>} attributes `key` tells the items of a list apart, and `onclick` and the like
 *   are handlers.
 * @param {Child[]} children
 * @returns {Part}
 */
export function h(spec, attributes = {}, ...children) {
  return { spec, attributes, children };
}

/** @type {(parent: Element, ...children: Child[]) => void} */
export function fill(parent, ...children) {
  const wanted = keyed(children);
  /** @type {Map<string, ChildNode>} */
  const kept = new Map();
  for (const node of [...parent.childNodes]) {
    const key = drawn.get(node)?.key;
    if (key && wanted.has(key)) kept.set(key, node);
    else node.remove();
  }
  let next = parent.firstChild;
  for (const [key, part] of wanted) {
    const node = kept.get(key) ?? create(part, parent);
    if (node === next) next = next.nextSibling;
    else parent.insertBefore(node, next);
    const before = drawn.get(node)?.part;
    drawn.set(node, { key, part });
    if (part === before) continue;
    if (typeof part === "string") node.textContent = part;
    else update(/** @type {Element} */ (node), part, typeof before === "object" ? before.attributes : {});
  }
}

/** @type {(children: Child[]) => (Part | string)[]} */
function flat(children) {
  return children.flatMap((child) => {
    if (Array.isArray(child)) return flat(child);
    if (typeof child === "number") return String(child);
    return child || [];
  });
}

/** @param {Child[]} children */
function keyed(children) {
  /** @type {Map<string, Part | string>} */
  const parts = new Map();
  /** @type {Map<string, number>} */
  const counts = new Map();
  for (const part of flat(children)) {
    const sort = typeof part === "string" ? "text" : `${part.spec} ${part.attributes.key}`;
    counts.set(sort, (counts.get(sort) ?? 0) + 1);
    parts.set(`${sort} ${counts.get(sort)}`, part);
  }
  return parts;
}

/** @type {(part: Part | string, parent: Element) => ChildNode} */
function create(part, parent) {
  if (typeof part === "string") return document.createTextNode(part);
  const [tag = "div", ...classes] = part.spec.split(".");
  const isDrawing = tag === "svg" || parent instanceof SVGElement;
  const element = isDrawing ? document.createElementNS(SVG, tag) : document.createElement(tag);
  element.classList.add(...classes);
  return element;
}

/** @type {(element: Element, part: Part, before: Record<string, Attribute>) => void} */
function update(element, part, before) {
  fill(element, part.children);
  for (const name of Object.keys({ ...before, ...part.attributes })) {
    const value = part.attributes[name];
    if (name === "value") {
      // Setting it to what it already is would move the caret.
      if (Reflect.get(element, name) !== String(value)) Reflect.set(element, name, value);
    } else if (name === "key" || value === before[name]) continue;
    else if (name.startsWith("on")) Reflect.set(element, name, value);
    else if (name.startsWith("aria-") && typeof value === "boolean") element.setAttribute(name, String(value));
    else if (value === false || value === null || value === undefined) element.removeAttribute(name);
    else element.setAttribute(name, value === true ? "" : String(value));
  }
}
