// Which part of the map is in view, and the fingers that move it.

import { redraw } from "./shell.js";

const CLOSEST = 8;
const SLIP_PX = 8;

/** @typedef {{x: number, y: number}} Point */
/** @typedef {PointerEvent & {currentTarget: SVGSVGElement}} Touch */

/** The middle of the view, as shares of the table's width and depth. */
const camera = { x: 0.5, y: 0.5, zoom: 1 };
/** @type {Map<number, Point>} */
const fingers = new Map();
let travelled = 0;

/**
 * What is in view at the least, in inches.
 * @param {gma.Scenery} table
 */
export function inView({ width, depth }) {
  const [across, down] = [(1.08 * width) / camera.zoom, (1.08 * depth) / camera.zoom];
  return { left: camera.x * width - across / 2, top: camera.y * depth - down / 2, across, down };
}

/** @param {number} factor */
export function zoomBy(factor) {
  camera.zoom = Math.min(Math.max(camera.zoom * factor, 1), CLOSEST);
  lookAt(camera);
}

/** @param {Point} shares */
export function lookAt({ x, y }) {
  const margin = 0.5 / camera.zoom ** 2;
  camera.x = Math.min(Math.max(x, margin), 1 - margin);
  camera.y = Math.min(Math.max(y, margin), 1 - margin);
}

/**
 * The handlers with which one finger drags the map, two pinch it, and a tap gives a point in inches.
 * @param {gma.Scenery} table
 * @param {(point: Point) => void} onTap
 */
export function gestures(table, onTap) {
  /** @param {Touch} event */
  const lift = (event) => fingers.delete(event.pointerId);
  return {
    /** @param {Touch} event */
    onpointerdown(event) {
      travelled = fingers.size ? Infinity : 0;
      fingers.set(event.pointerId, { x: event.x, y: event.y });
      event.currentTarget.setPointerCapture(event.pointerId);
    },
    /** @param {Touch} event */
    onpointermove(event) {
      const from = fingers.get(event.pointerId);
      if (!from) return;
      const other = [...fingers.values()].find((each) => each !== from);
      fingers.set(event.pointerId, { x: event.x, y: event.y });
      travelled += apart(from, event);
      const pixels = (event.currentTarget.getScreenCTM()?.a ?? 1) * fingers.size;
      const [across, down] = [(event.x - from.x) / pixels, (event.y - from.y) / pixels];
      lookAt({ x: camera.x - across / table.width, y: camera.y - down / table.depth });
      if (other) zoomBy(apart(event, other) / Math.max(apart(from, other), 1));
      redraw();
    },
    /** @param {Touch} event */
    onpointerup(event) {
      const toTable = event.currentTarget.getScreenCTM()?.inverse();
      if (lift(event) && travelled < SLIP_PX) onTap(new DOMPoint(event.x, event.y).matrixTransform(toTable));
      redraw();
    },
    onpointercancel: lift,
  };
}

/** @type {(one: Point, other: Point) => number} */
export function apart(one, other) {
  return Math.hypot(one.x - other.x, one.y - other.y);
}
