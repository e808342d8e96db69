// Starts the playground and lends it what only the page can do: workers, files and the address.

import init, { openFile, openLink, start, status, wake } from "./playground.js";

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
      history.replaceState(null, "", address);
      return address.href;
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
 */
async function show(program) {
  const old = /** @type {HTMLCanvasElement} */ (document.querySelector("canvas"));
  const canvas = /** @type {HTMLCanvasElement} */ (old.cloneNode());
  old.replaceWith(canvas);
  const host = hostFor(program);
  canvas.addEventListener("webglcontextlost", () => canvas.isConnected && host.restart());
  await start(canvas, host, location.hash.slice(1));
}

try {
  const response = await fetch(new URL("playground_bg.wasm", import.meta.url));
  if (!response.ok) throw new Error(`the server answered ${response.status}`);
  const program = await WebAssembly.compile(await response.arrayBuffer());
  await init({ module_or_path: program });
  await show(program);
  addEventListener("hashchange", () => openLink(location.hash.slice(1)));
  addEventListener("drop", (event) => read(event.dataTransfer?.files[0]), { capture: true });
  Object.assign(globalThis, { playground: { status: () => JSON.parse(status()), wake } });
  showCurtain();
} catch (error) {
  giveUp(error);
}
