import { base64 } from "federball:wasm";

import { initSync } from "./bindings/engine.js";
import { SceneElement } from "./element.js";
import { unpack } from "./lzma.js";

// The engine lies inside this file, so that no bundler or server has to know about WebAssembly.
const text = atob(base64);
const packed = new Uint8Array(text.length);
for (let index = 0; index < text.length; index++) packed[index] = text.charCodeAt(index);
initSync({ module: unpack(packed) });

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
