// Drives the built playground in Chromium. The page reports where its controls are, since a canvas has no elements.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFile } from "node:fs/promises";
import { after, before, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { deflateRawSync } from "node:zlib";
import { chromium } from "playwright-core";
import { PNG } from "pngjs";

const PATIENCE_MS = 240_000;
const FLAGS = {
  WebGL2: ["--use-angle=swiftshader", "--enable-unsafe-swiftshader"],
  WebGPU: [
    "--enable-unsafe-webgpu",
    "--enable-features=Vulkan",
    "--use-vulkan=swiftshader",
    "--use-webgpu-adapter=swiftshader",
    "--use-angle=swiftshader",
  ],
};

function launch(backend) {
  const executablePath = process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
  return chromium.launch({ executablePath, args: ["--disable-quic", ...FLAGS[backend]] });
}

/** Runs in the page, and lets a test reach the WebGPU device. */
function keepDevice() {
  const adapter = globalThis.GPUAdapter?.prototype;
  const request = adapter?.requestDevice;
  if (!request) return;
  adapter.requestDevice = async function (descriptor) {
    return (globalThis.device = await request.call(this, descriptor));
  };
}

export const linkTo = (text) => `v1=${deflateRawSync(text).toString("base64url")}`;

export const ROOM = "[[container]]\nmin = [0, 0]\nmax = [4, 4]\n";
export const titled = (title) => (status) => status.scene?.title === title;
export const says = (words) => (status) => status.messages.some((message) => message.includes(words));

/** Starts a browser for the tests of this suite, and returns the function that declares one. */
export function scenariosWith(backend) {
  let browser;
  before(async () => (browser = await launch(backend)));
  after(() => browser.close());
  return (name, fragment, play, options) =>
    test(name, async () => {
      const app = await Playground.open(browser, fragment, options);
      try {
        await play(app, await app.until("a scene is open", (status) => status.lane));
      } finally {
        await app.close();
      }
    });
}

export class Playground {
  errors = [];

  static async open(browser, fragment, options = {}) {
    assert.ok(process.env.PLAYGROUND_URL, "set PLAYGROUND_URL to the address that `cargo xtask serve` prints");
    const app = new Playground();
    app.page = await browser.newPage({ viewport: { width: 680, height: 520 }, ...options });
    app.page.setDefaultTimeout(PATIENCE_MS);
    app.page.on("console", (message) => message.type() === "error" && app.errors.push(message.text()));
    app.page.on("pageerror", (error) => app.errors.push(String(error)));
    await app.page.addInitScript(keepDevice);
    await app.page.goto(`${process.env.PLAYGROUND_URL}#${fragment}`);
    await app.until("the playground starts", (status) => status.controls);
    return app;
  }

  async close() {
    await this.page.close();
    assert.deepEqual(this.errors, []);
  }

  async status() {
    const status = (await this.page.evaluate(() => globalThis.playground?.status())) ?? {};
    return { ...status, time: status.status?.time, lanes: status.status?.lanes ?? [], lane: status.status?.lanes.at(-1) };
  }

  /** Waits until `holds(status)`, and returns that status. */
  async until(what, holds) {
    for (const deadline = Date.now() + PATIENCE_MS; ; await sleep(50)) {
      const status = await this.status();
      if (holds(status)) return status;
      assert.deepEqual(this.errors, []);
      assert.ok(Date.now() < deadline, `waited in vain until ${what}; messages: ${status.messages}`);
    }
  }

  /** Waits until the input so far has been taken in and carried out. */
  async settle() {
    for (let round = 0; round < 2; round++) {
      const frame = await this.page.evaluate(() => (globalThis.playground.wake(), globalThis.playground.status().frame));
      await this.until("a frame is drawn", (status) => status.frame > frame);
    }
    return this.until("the simulation answers", (status) => status.isSettled);
  }

  /** The point at these fractions of a control's width and height. */
  async locate(name, [across, down] = [0.5, 0.5]) {
    const { controls } = await this.until(`"${name}" shows`, (status) => status.controls[name]);
    const [left, top, right, bottom] = controls[name];
    return { x: left + across * (right - left), y: top + down * (bottom - top) };
  }

  async click(name, where) {
    // A dialog finds its size and place in its first frames.
    await this.locate(name);
    await this.settle();
    const { x, y } = await this.locate(name, where);
    await this.page.mouse.click(x, y);
    return this.settle();
  }

  /** Pauses, and waits for the steps that were under way. */
  async pause() {
    await this.click("Pause");
    return this.until("time stands still", (status) => status.isPaused && status.isIdle);
  }

  async tap(name) {
    const { x, y } = await this.locate(name);
    await this.page.touchscreen.tap(x, y);
    return this.settle();
  }

  /** Drags across the picture, and holds on until `isDone(status)`. */
  drag(from, to, isDone) {
    return this.dragOn("Lane 0", from, to, isDone);
  }

  async dragOn(name, from, to, isDone = () => true) {
    const [start, end] = [await this.locate(name, from), await this.locate(name, to)];
    await this.page.mouse.move(start.x, start.y);
    await this.page.mouse.down();
    await this.settle();
    await this.page.mouse.move(end.x, end.y, { steps: 3 });
    await this.until("the drag has its effect", isDone);
    await this.page.mouse.up();
    return this.settle();
  }

  /** Moves fingers over a control, each from one place to another, and holds on until `isDone(status)`. */
  async touch(fingers, isDone, name = "Lane 0") {
    const paths = await Promise.all(fingers.map((finger) => Promise.all(finger.map((at) => this.locate(name, at)))));
    const input = await this.page.context().newCDPSession(this.page);
    for (const share of [0, 0.3, 0.6, 1]) {
      const between = ([from, to]) => ({ x: from.x + share * (to.x - from.x), y: from.y + share * (to.y - from.y) });
      const touchPoints = paths.map(between);
      await input.send("Input.dispatchTouchEvent", { type: share ? "touchMove" : "touchStart", touchPoints });
      await this.settle();
    }
    await this.until("the touch has its effect", isDone);
    await input.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    return this.settle();
  }

  /** A headless page is always visible, so this tells it otherwise. */
  async setHidden(hidden) {
    await this.page.evaluate((hidden) => {
      Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
      Object.defineProperty(document, "visibilityState", { value: hidden ? "hidden" : "visible", configurable: true });
      document.dispatchEvent(new Event("visibilitychange"));
    }, hidden);
  }

  async loseGraphics() {
    await this.page.evaluate(() => {
      globalThis.device?.destroy();
      globalThis.lostQueue = globalThis.device && new WeakRef(globalThis.device.queue);
      document.querySelector("canvas").getContext("webgl2")?.getExtension("WEBGL_lose_context").loseContext();
      setTimeout(globalThis.playground.wake, 100);
    });
  }

  /** Whether the queue of the WebGPU device that was lost survives a collection of garbage. */
  async holdsLostQueue() {
    await this.page.requestGC();
    return this.page.evaluate(() => globalThis.lostQueue.deref() !== undefined);
  }

  async press(key) {
    await this.page.keyboard.press(key);
    return this.settle();
  }

  async paste(text) {
    await this.page.evaluate((text) => {
      const clipboardData = new DataTransfer();
      clipboardData.setData("text/plain", text);
      document.activeElement.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
    }, text);
    return this.settle();
  }

  async dropFile(name, content) {
    const dataTransfer = await this.page.evaluateHandle(([name, bytes]) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([new Uint8Array(bytes)], name));
      return transfer;
    }, [name, [...Buffer.from(content)]]);
    await this.page.dispatchEvent("canvas", "drop", { dataTransfer });
  }

  /** Finishes the Save dialog, and returns the name and the content of the download. */
  async saveFile() {
    const [download] = await Promise.all([this.page.waitForEvent("download"), this.click("Save file")]);
    return { name: download.suggestedFilename(), content: await readFile(await download.path()) };
  }

  /** Waits until the browser has stored the work as it stands. */
  async waitUntilKept() {
    await this.until("the work is kept", (status) => status.isKept);
    await this.page.waitForFunction(() => !globalThis.playground.isWriting());
  }

  /** Loads an address as a new page, and waits for its scene. */
  async visit(address) {
    await this.page.goto("about:blank");
    await this.page.goto(address);
    return this.until("a scene is open", (status) => status.lane);
  }

  async follow(fragment) {
    await this.page.evaluate((hash) => (location.hash = hash), fragment);
  }

  /** The share of a band of the picture that is strongly coloured, as balls are and backgrounds are not. */
  colorfulShare([top, bottom] = [0, 1]) {
    return this.shareOfPixels("Lane 0", [0, top], [1, bottom], (rgb) => Math.max(...rgb) - Math.min(...rgb) > 80);
  }

  /** The share of the pixels between two corners in a control that pass a test of their red, green and blue. */
  async shareOfPixels(name, from, to, passes) {
    const [corner, far] = [await this.locate(name, from), await this.locate(name, to)];
    const clip = { ...corner, width: far.x - corner.x, height: far.y - corner.y };
    const { data } = PNG.sync.read(await this.page.screenshot({ clip }));
    let passed = 0;
    for (let at = 0; at < data.length; at += 4) passed += passes(data.subarray(at, at + 3));
    return passed / (data.length / 4);
  }
}
