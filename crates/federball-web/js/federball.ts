import { initSync } from "./bindings/engine.js";
import { SceneElement } from "./element.js";
import { embeddedWasm } from "./embedded.js";

initSync({ module: embeddedWasm() });

if (typeof customElements !== "undefined" && !customElements.get("federball-scene")) {
  customElements.define("federball-scene", SceneElement);
}

declare global {
  interface HTMLElementTagNameMap {
    "federball-scene": SceneElement;
  }
}

export { World, builtInScene, builtInScenes } from "./bindings/engine.js";
export { Painter } from "./painter.js";
export type { SceneElement };
export type * from "./definitions.js";
export type * from "./readings.js";
