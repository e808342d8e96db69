import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { gzipSync } from "node:zlib";

import * as vite from "vite";

import { install, launchBrowser, openPage, serve, source } from "./support.js";

const { project, entry } = await install();
const browser = await launchBrowser();
after(() => browser.close());

const node = (...words) => execFileSync(process.execPath, words, { cwd: project, encoding: "utf8" });

test("the module, with the engine in it, weighs under 400 kB gzipped", () => {
  const { length } = gzipSync(readFileSync(entry));
  assert.ok(length < 400_000, `${length} bytes`);
});

test("the manual's examples run in Node, and pass strict TypeScript", () => {
  const manual = ["README.md", "../../docs/javascript.md"]
    .map((file) => readFileSync(join(source, file), "utf8"))
    .join("");
  const examples = [...manual.matchAll(/```js\n(import [^]*?)```/g)].map(([, code], index) => {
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
