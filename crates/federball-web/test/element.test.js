import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";

import { install, launchBrowser, openPage, serve } from "./support.js";

const { project, federball } = await install();
const [site, browser] = [await serve(project), await launchBrowser()];
after(() => browser.close());

const ONE_BALL = `
  gravity = [0, 0]
  container = [{ min = [0, 0], max = [4, 2] }]
  ball = [{ position = [2, 1], radius = 0.3, color = "#ff0000" }]`;
const inline = (text) =>
  `<federball-scene id="scene"><script type="application/toml">${text}</script></federball-scene>`;

/* global scene -- the element, by its id */

function writePage(body) {
  const script = '<script type="module" src="node_modules/federball/dist/federball.js"></script>';
  writeFileSync(
    join(project, "page.html"),
    `<!doctype html><meta charset="utf-8"><link rel="icon" href="data:,">${script}${body}`,
  );
}

async function open(context, body, options) {
  writePage(body);
  return openPage(context, browser, `${site}/page.html`, options);
}

const untilRunning = (page) => page.waitForFunction(() => scene.world?.frame > 2);

/** How many steps the scene takes in ten refreshes of the screen, once it has had time to stop. */
function stepsInAWhile(page) {
  return page.evaluate(async () => {
    const frames = [];
    while (frames.length < 20)
      frames.push(await new Promise((next) => requestAnimationFrame(() => next(scene.world.frame))));
    return frames[19] - frames[9];
  });
}

async function pressAt(page, across) {
  const { x, y, width, height } = await page.locator("#scene").boundingBox();
  await page.mouse.move(x + across * width, y + height / 2);
  await page.mouse.down();
  return { x, y, width, height };
}

test("two lines of HTML run a built-in scene, to the same bits as in Node", async (context) => {
  const page = await open(context, '<federball-scene id="scene" scene="jellies"></federball-scene>');
  await untilRunning(page);
  const [frames, positions] = await page.evaluate(
    () => (scene.pause(), [scene.world.frame, [...scene.world.positions]]),
  );
  const world = new federball.World(federball.builtInScene("jellies"));
  while (world.frame < frames) world.step();
  assert.deepEqual(positions, [...world.positions]);
});

test("it draws the ball, and follows its size", async (context) => {
  const page = await open(context, inline(ONE_BALL));
  await untilRunning(page);
  await page.setViewportSize({ width: 316, height: 600 });
  await page.waitForFunction(() => scene.shadowRoot.querySelector("canvas").width === 300);
  const [height, red, green] = await page.locator("canvas").evaluate((canvas) => {
    return [canvas.height, ...canvas.getContext("2d").getImageData(150, 75, 1, 1).data];
  });
  assert.equal(height, 150);
  assert.ok(red > 200 && green < 80, `the middle is ${red}, ${green}`);
});

test("the pointer drags a ball, and pours on an empty spot", async (context) => {
  const page = await open(context, inline(ONE_BALL));
  await untilRunning(page);
  const { x, y, width, height } = await pressAt(page, 0.5);
  await page.mouse.move(x + 0.8 * width, y + height / 2, { steps: 4 });
  await page.waitForFunction(() => scene.world.positions[0] > 3);
  await page.mouse.up();
  assert.equal(await page.evaluate(() => scene.world.ballCount), 1);
  await pressAt(page, 0.15);
  await page.waitForFunction(() => scene.world.ballCount > 2);
  await page.mouse.up();
  await page.getByRole("button", { name: "Restart" }).click();
  assert.deepEqual(await page.evaluate(() => [...scene.world.positions]), [2, 1]);
});

test("it pauses off screen", async (context) => {
  const page = await open(context, `${inline(ONE_BALL)}<div style="height: 5000px"></div>`);
  await untilRunning(page);
  await page.evaluate(() => scrollTo(0, 3000));
  assert.equal(await stepsInAWhile(page), 0);
  await page.evaluate(() => scrollTo(0, 0));
  assert.ok((await stepsInAWhile(page)) > 0);
});

test("with reduced motion it waits for the play button", async (context) => {
  const page = await open(context, inline(ONE_BALL), { reducedMotion: "reduce" });
  await page.waitForFunction(() => scene.world);
  assert.equal(await stepsInAWhile(page), 0);
  await page.getByRole("button", { name: "Play" }).click();
  assert.ok((await stepsInAWhile(page)) > 0);
});

test("a broken scene shows its mistake as text, and a good file replaces it", async (context) => {
  const page = await open(context, inline('title = "a"\n"<b>gravity</b>" = 1'));
  await page
    .getByRole("alert")
    .getByText(/line 2.*<b>gravity<\/b>/)
    .waitFor();
  writeFileSync(join(project, "one.toml"), ONE_BALL);
  await page.evaluate(() => scene.setAttribute("src", "one.toml"));
  await untilRunning(page);
  assert.equal(await page.getByRole("alert").count(), 0);
});

test("a 3D scene is refused by name", async (context) => {
  const page = await open(context, '<federball-scene scene="ball-pit-3d"></federball-scene>');
  assert.match(await page.getByRole("alert").textContent(), /only 2D/);
});

const LISTEN = `window.heard = [];
  for (const kind of ["load", "error", "step"]) scene.addEventListener(kind, () => heard.push(kind));`;

for (const [place, script] of Object.entries({
  "a module after it": `<script type="module">${LISTEN}</script>`,
  "a module that comes late": '<script type="module" src="listen.js"></script>',
  "a handler of DOMContentLoaded": `<script>addEventListener("DOMContentLoaded", () => { ${LISTEN} })</script>`,
})) {
  test(`${place} hears the first event, once`, async (context) => {
    for (const [text, first] of [
      [ONE_BALL, "load"],
      ["gravty = 1", "error"],
    ]) {
      const page = await open(context, "");
      await page.route("**/listen.js", async (route) => {
        await new Promise((ready) => setTimeout(ready, 300));
        await route.fulfill({ contentType: "text/javascript", body: LISTEN });
      });
      writePage(inline(text) + script);
      await page.reload();
      await page.waitForFunction((count) => globalThis.heard?.length >= count, first === "load" ? 3 : 1);
      const heard = await page.evaluate(() => globalThis.heard);
      assert.deepEqual([heard[0], heard.lastIndexOf(first)], [first, 0]);
      await page.close();
    }
  });
}

test("a module after it finds the world already there", async (context) => {
  const script = '<script type="module">document.title = scene.world.ballCount</script>';
  assert.equal(await (await open(context, inline(ONE_BALL) + script)).title(), "1");
});

test("it takes the size that the page gives it, and otherwise the scene's shape within the window", async (context) => {
  const page = await open(context, `<div id="around">${inline(ONE_BALL)}</div>`, { reducedMotion: "reduce" });
  await page.waitForFunction(() => scene.world);
  // The window is 640 by 600, and the scene twice as wide as high.
  for (const [around, own, size] of [
    ["width: 400px", "", [400, 200]],
    ["width: 2000px", "", [2000, 540]],
    ["width: 400px", "height: 900px", [400, 900]],
    ["width: 400px", "height: 100vh", [400, 600]],
    ["width: 400px", "height: 50px", [400, 50]],
    ["width: 400px", "aspect-ratio: 4", [400, 100]],
    ["width: 400px; height: 700px", "height: 100%", [400, 700]],
    ["display: inline-block", "", [480, 240]],
    ["display: inline-block; max-width: 300px", "", [300, 150]],
    ["float: left", "", [480, 240]],
    ["position: absolute", "", [480, 240]],
    ["display: inline-flex", "", [480, 240]],
    ["display: grid; width: 200px", "", [200, 100]],
  ]) {
    await page.locator("#around").evaluate((parent, style) => (parent.style.cssText = style), around);
    await page.locator("#scene").evaluate((element, style) => (element.style.cssText = style), own);
    const { width, height } = await page.locator("canvas").boundingBox();
    assert.deepEqual([width, height].map(Math.round), size, `${around} around ${own}`);
  }
});

test("TOML needs no script tag, and other text leaves the jellies", async (context) => {
  const contents = [ONE_BALL, `<pre>${ONE_BALL}</pre>`, "This [demo] needs JavaScript.", "gravty = [0, 0]"];
  const page = await open(
    context,
    contents.map((text) => `<federball-scene paused>${text}</federball-scene>`).join(""),
  );
  assert.match(await page.getByRole("alert").textContent(), /did you mean `gravity`/);
  const shown = await page
    .locator("federball-scene")
    .evaluateAll((all) => all.slice(0, 3).map(({ world }) => world.title || world.ballCount));
  assert.deepEqual(shown, [1, 1, "Jellies in the ball pit"]);
});
