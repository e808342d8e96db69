// Starts the playground and lends it what only the page can do: workers, files, storage and the address.

import init, { openAddress, openFile, start, status, wake, warn } from "./playground.js";
import { isWriting, keep, recall } from "./shelf.js";

/** A worker whose answers wait until the playground's next frame takes them. */
class Channel {
  /** @type {Uint8Array[]} */
  #answers = [];
  #failed = false;
  #worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });

  /** @param {WebAssembly.Module} program */
  constructor(program) {
    this.#worker.onmessage = ({ data }) => {
      this.#answers.push(data);
      wake();
    };
    this.#worker.onerror = (event) => {
      event.preventDefault();
      this.#failed = true;
      wake();
    };
    this.#worker.postMessage(program);
  }

  /** @param {Uint8Array} request A view of the program's memory, hence the copy. */
  send(request) {
    this.#worker.postMessage(request.slice());
  }

  receive() {
    return this.#answers.shift();
  }

  hasFailed() {
    return this.#failed;
  }

  close() {
    this.#worker.terminate();
  }
}

let hasKeepingFailed = false;

/** Storage that is switched off has nothing, and is complained of when there is work to keep. */
const keptWork = () => recall().catch(() => undefined);

/** @param {File | undefined} file */
function read(file) {
  if (file) openFile(file);
}

/** @param {WebAssembly.Module} program */
function hostFor(program) {
  return {
    spawn: () => new Channel(program),
    restart() {
      show(program).catch(giveUp);
    },
    chooseFile() {
      const input = Object.assign(document.createElement("input"), { type: "file" });
      input.onchange = () => read(input.files?.[0]);
      input.click();
    },
    /** @param {string} name @param {Uint8Array} bytes */
    download(name, bytes) {
      const href = URL.createObjectURL(new Blob([bytes.slice()]));
      Object.assign(document.createElement("a"), { href, download: name }).click();
      setTimeout(() => URL.revokeObjectURL(href), 60_000);
    },
    /** @param {string} fragment */
    setFragment(fragment) {
      const address = new URL(location.href);
      address.hash = fragment;
      history.replaceState(history.state, "", address);
      return address.href;
    },
    /** @param {Uint8Array | undefined} record A view of the program's memory, hence the copy. */
    keep(record) {
      keep(record?.slice()).catch((error) => {
        if (hasKeepingFailed) return;
        hasKeepingFailed = true;
        warn(`This browser does not keep your work over a reload, so save it. (${error})`);
      });
    },
    /** @param {string} title */
    setTitle(title) {
      document.title = title;
    },
  };
}

/** @param {string} [message] Covers the playground with this, or uncovers it. */
function showCurtain(message) {
  /** @type {HTMLElement} */ (document.querySelector("#curtain")).hidden = !message;
  /** @type {HTMLElement} */ (document.querySelector("#message")).textContent = message ?? "";
}

/** @param {unknown} error */
function giveUp(error) {
  showCurtain(`The playground could not start. It needs WebAssembly with SIMD, and WebGPU or WebGL2. (${error})`);
  throw error;
}

/**
 * Starts the playground on a new canvas. Doing so again keeps its world, and replaces graphics that were lost.
 * @param {WebAssembly.Module} program
 * @param {Uint8Array} [kept]
 */
async function show(program, kept) {
  const old = /** @type {HTMLCanvasElement} */ (document.querySelector("canvas"));
  const canvas = /** @type {HTMLCanvasElement} */ (old.cloneNode());
  old.replaceWith(canvas);
  const host = hostFor(program);
  canvas.addEventListener("webglcontextlost", () => canvas.isConnected && host.restart());
  await start(canvas, host, location.hash.slice(1), kept);
}

try {
  const response = await fetch(new URL("playground_bg.wasm", import.meta.url));
  if (!response.ok) throw new Error(`the server answered ${response.status}`);
  const program = await WebAssembly.compile(await response.arrayBuffer());
  await init({ module_or_path: program });
  await show(program, await keptWork());
  addEventListener("hashchange", async () => openAddress(location.hash.slice(1), await keptWork()));
  addEventListener("drop", (event) => read(event.dataTransfer?.files[0]), { capture: true });
  Object.assign(globalThis, { playground: { status: () => JSON.parse(status()), wake, isWriting } });
  showCurtain();
} catch (error) {
  giveUp(error);
}
