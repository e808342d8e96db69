// Runs the simulation off the page's thread. The first message is the compiled program, and each later one a request.

import { initSync, WorkerSimulation } from "./playground.js";

/** @type {WorkerSimulation | undefined} */
let simulation;

self.onmessage = (/** @type {MessageEvent<WebAssembly.Module | Uint8Array>} */ { data }) => {
  if (data instanceof WebAssembly.Module) {
    initSync({ module: data });
    simulation = new WorkerSimulation();
  } else if (simulation) {
    const report = simulation.answer(data);
    self.postMessage(report, { transfer: [report.buffer] });
  }
};
