// What a <federball-scene> takes from the page around it.

import { builtInScene } from "./bindings/engine.js";

/** A line that starts a table or gives a key. Other text in the element is for readers without scripts. */
const TOML_LINE = /^\s*(\[\[?[\w.]+\]|[\w.]+\s*=)/m;

/** The scene that an element's attributes or children give. */
export async function sceneText(element: HTMLElement): Promise<string> {
  const address = element.getAttribute("src");
  if (address) {
    const response = await fetch(address).catch(() => undefined);
    if (response?.ok) return response.text();
    throw new Error(`cannot load ${address}: ${response ? `status ${response.status}` : "no answer"}`);
  }
  const name = element.getAttribute("scene");
  if (name !== null) return builtInScene(name);
  const script = element.querySelector("script");
  if (script) return script.text;
  const text = element.textContent ?? "";
  return TOML_LINE.test(text) ? text : builtInScene("jellies");
}

/** Waits for `DOMContentLoaded`, before which the page's modules and deferred scripts run. */
export async function contentLoaded(): Promise<void> {
  // `readyState` is "interactive" both before that event and after it.
  const [navigation] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  if (document.readyState === "complete" || navigation?.domContentLoadedEventStart) return;
  await new Promise((ready) => {
    document.addEventListener("DOMContentLoaded", ready, { once: true });
    addEventListener("load", ready, { once: true });
  });
}
