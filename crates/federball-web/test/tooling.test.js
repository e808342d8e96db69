import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { gzipSync } from "node:zlib";

import * as vite from "vite";

import { install, launchBrowser, openPage, serve, source } from "./support.js";

const { project, entry, federball } = await install();
const browser = await launchBrowser();
after(() => browser.close());

const manual = ["README.md", "../../README.md", "../../docs/javascript.md"]
  .map((file) => readFileSync(join(source, file), "utf8"))
  .join("");
const node = (...words) => execFileSync(process.execPath, words, { cwd: project, encoding: "utf8" });

test("the module, with the engine in it, weighs under 1,250 kB gzipped", () => {
  const { length } = gzipSync(readFileSync(entry));
  assert.ok(length < 1_250_000, `${length} bytes`);
});

test("the manual's examples run in Node, and pass strict TypeScript", () => {
  const examples = [...manual.matchAll(/```js\n([^]*?)```/g)].map(([, code], index) => {
    writeFileSync(join(project, `example${index}.js`), code);
    assert.notEqual(node(`example${index}.js`), "");
    return `example${index}.js`;
  });
  assert.ok(examples.length >= 2);
  const misuse = 'import { World } from "federball";\n// @ts-expect-error\nnew World().addBall({ position: [0, 0] });';
  writeFileSync(join(project, "misuse.ts"), misuse);
  const options = "--noEmit --strict --allowJs --checkJs --target es2022 --module nodenext".split(" ");
  node(join(source, "node_modules/typescript/bin/tsc"), ...options, "misuse.ts", ...examples);
});

test("the manual names all that a world has", () => {
  const names = Object.getOwnPropertyNames(federball.World.prototype).filter((name) => !/^(__|constructor)/.test(name));
  assert.ok(names.includes("addPeg"));
  for (const name of names) assert.match(manual, new RegExp(`\`${name}[(\`]`));
});

test("the manual's pages draw their scenes", async (context) => {
  cpSync(entry, join(project, "federball.js"));
  const [site, pages] = [await serve(project), new Set(manual.match(/(?<=```html\n)[^]*?(?=```)/g))];
  assert.ok(pages.size >= 3);
  for (const html of pages) {
    writeFileSync(join(project, "manual.html"), `<!doctype html><link rel="icon" href="data:,">${html}`);
    const page = await openPage(context, browser, `${site}/manual.html`);
    await page.waitForFunction(() => {
      const element = document.querySelector("federball-scene");
      if (element) return element.world?.frame > 2;
      return document.querySelector("canvas").getContext("2d").getImageData(0, 0, 1, 1).data[3] > 0;
    });
    await page.close();
  }
});

test("in the lesson, as many balls swing out as were lifted, and the gas keeps its energy", async (context) => {
  cpSync(join(source, "examples"), join(entry, "../../examples"), { recursive: true });
  const address = `${await serve(join(entry, "../.."))}/examples/lesson.html`;
  const page = await openPage(context, browser, address, { viewport: { width: 400, height: 1400 } });
  await page.getByLabel("Balls lifted").fill("3");
  const swings = await page.locator("#cradle").evaluate((cradle) => {
    cradle.restart();
    // Half a period of a pendulum that is 1 m long.
    for (let frame = 0; frame < 62; frame++) cradle.world.step();
    return [0, 1, 2, 3, 4].map((ball) => cradle.world.ball(ball).position[0] - 0.2 * (ball - 2));
  });
  swings.forEach((swing, ball) => assert.ok(Math.abs(swing - (ball < 2 ? 0 : Math.sin(0.6))) < 0.01, `${swings}`));
  const energy = (800 * Math.PI * 0.04 ** 2) / 2;
  await page.getByText(new RegExp(`After [1-9].* ${energy.toFixed(2)}\\d J`)).waitFor();
  await page.close();
});

test("in the fruit game, two of a kind that meet merge", async (context) => {
  cpSync(join(source, "examples"), join(entry, "../../examples"), { recursive: true });
  const page = await openPage(context, browser, `${await serve(join(entry, "../.."))}/examples/fruit.html`);
  await page.getByText("Score: 0").waitFor();
  // The first two are alike. A click that comes too soon after another drops nothing.
  while (!(await page.getByText(/Score: [1-9]/).isVisible())) await page.locator("canvas").click({ delay: 400 });
  await page.close();
});

test("the three.js example runs under Vite with no settings, served and built", async (context) => {
  cpSync(join(source, "examples/three.html"), join(project, "index.html"));
  cpSync(join(source, "examples/three.js"), join(project, "three.js"));
  symlinkSync(join(source, "node_modules/three"), join(project, "node_modules/three"));
  await vite.build({ root: project, logLevel: "error" });
  const server = await vite.createServer({ root: project, logLevel: "error", server: { host: "127.0.0.1", port: 0 } });
  context.after(() => server.close());
  await server.listen();

  for (const site of [server.resolvedUrls.local[0], `${await serve(join(project, "dist"))}/index.html`]) {
    const page = await openPage(context, browser, site, { viewport: { width: 200, height: 200 } });
    await page.waitForFunction(() => {
      const canvas = document.querySelector("canvas");
      if (!canvas) return false;
      const copy = new OffscreenCanvas(200, 200).getContext("2d");
      copy.drawImage(canvas, 0, 0);
      const brightChannels = copy
        .getImageData(0, 0, 200, 200)
        .data.filter((value, index) => index % 4 < 3 && value > 150);
      return brightChannels.length > 2000;
    });
    await page.close();
  }
});
