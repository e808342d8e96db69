import { initSync, rings } from "./bindings/svg.js";
import { embeddedWasm } from "./embedded.js";

initSync({ module: embeddedWasm() });

/**
 * The outline of what an SVG drawing paints, as the `rings` of a jelly or a fill. It is in the drawing's units with y
 * turned up, so give `size` and `position` too. A drawing that is invalid or shows nothing throws.
 */
export function svgRings(svg: string): [number, number][][] {
  if (typeof svg !== "string") throw new Error("`svg` must be a string: the text of an SVG file");
  return rings(svg) as [number, number][][];
}
