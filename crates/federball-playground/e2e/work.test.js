// Nothing that people build or type is lost or changed behind their backs.

import assert from "node:assert/strict";
import { describe } from "node:test";
import { ROOM, linkTo, says, scenariosWith } from "./driver.js";

const BALL = "[[ball]]\nposition = [3.5, 3.5]\nradius = 0.1\n";
const JELLY = "[[jelly]]\nmin = [1.7, 1.7]\nmax = [2.3, 2.3]\nspacing = 0.2\nstiffness = 30\n";
const STILL = `gravity = [0, 0]\n${ROOM}`;
const paused = (text) => `paused&${linkTo(text)}`;
// All of the physics panel shows, and the room fills the picture's width.
const TALL = { viewport: { width: 760, height: 760 } };

const physics = (status) => status.status.physics;
const counts = ({ lane }) => [lane.balls, lane.springs, lane.obstacles];
const isBright = (rgb) => Math.min(...rgb) > 130;
const assertNear = (value, expected) => assert.ok(Math.abs(value / expected - 1) < 0.01, `${value}, not ${expected}`);

async function use(app, key, from, to = from) {
  await app.page.keyboard.press(key);
  return app.drag(from, to);
}

describe("work", () => {
  const scenario = scenariosWith("WebGL2");

  const slide = async (app) => {
    await use(app, "r", [0.2, 0.25], [0.8, 0.25]);
    const before = physics(await app.click("Panel"));
    const dense = await app.dragOn("Density", [0.5, 0.5], [1.1, 0.5]);
    assertNear(physics(dense).materials[0].values.at(-1), 100);
    const soft = await app.dragOn("Stiffness", [0.5, 0.5], [-0.1, 0.5]);
    assertNear(physics(soft).springs.stiffness, before.springs.stiffness / 100);
    assertNear(physics(await app.click("Reset")).springs.stiffness, 30 / 100);

    await app.click("Air drag", [1.3, 0.5]);
    await app.page.keyboard.type("7");
    assert.equal(physics(await app.click("Quadratic")).air_drag, 7);
    const { lane } = await app.status();
    const built = await use(app, "j", [0.2, 0.3]);
    assert.ok(built.lane.springs > lane.springs && physics(built).springs.quadratic === 1);
  };
  scenario("sliders stay at their ends, and hold for old and new springs", paused(STILL + JELLY), slide, TALL);

  scenario("the timeline keeps what was placed, and not what was undone", linkTo(STILL + JELLY), async (app) => {
    await app.until("time passes", (status) => status.time > 0.3);
    const bare = await app.pause();
    const scrub = async () => counts(await app.dragOn("Timeline", [0, 0.5], [1, 0.5]));
    await scrub();
    const withJelly = counts(await use(app, "j", [0.35, 0.25]));
    const withBoth = counts(await use(app, "b", [0.65, 0.75]));
    assert.ok(withBoth[0] > withJelly[0] && withJelly[0] > bare.lane.balls);
    assert.deepEqual(await scrub(), withBoth);
    await app.press("Control+z");
    assert.deepEqual(await scrub(), withJelly);

    await app.click("Timeline", [0, 0.5]);
    const { status } = await use(app, "g", [0.5, 0.5]);
    assert.deepEqual([status.timeline[1], status.can_redo], [bare.time, true]);
  });

  const textbook = `[solver]\nmethod = "textbook"\n`;
  scenario("work outlasts Compare, a reload and a link", paused(STILL + BALL + textbook), async (app) => {
    await app.press(".");
    const built = counts(await use(app, "w", [0.3, 0.7], [0.6, 0.8]));
    assert.deepEqual(counts(await app.press("v")), built);
    await app.page.mouse.wheel(0, -120);
    await app.until("the view is zoomed", (status) => status.camera);
    await app.click("Panel");
    await app.click("View");
    await app.click("speed");
    const { camera, look } = await app.click("Share");
    const link = app.page.url();
    const assertIsBack = async () => {
      const status = await app.until("both methods show", (status) => status.lanes.length === 2);
      assert.deepEqual([counts(status), status.camera, status.look], [built, camera, look]);
    };

    await app.click("Close");
    await app.waitUntilKept();
    await app.page.reload();
    await assertIsBack();
    assert.ok(says("Your work is back")(await app.status()));
    await app.visit(process.env.PLAYGROUND_URL);
    await assertIsBack();
    await app.visit(link);
    await assertIsBack();
    assert.ok(!says("Your work is back")(await app.status()));
    const { lanes } = await app.press("v");
    assert.deepEqual(lanes.map((lane) => lane.is_textbook), [true]);
  });

  scenario("the editor loses neither what was built nor what was typed", paused(STILL + BALL), async (app) => {
    const built = counts(await use(app, "w", [0.3, 0.7], [0.6, 0.8]));
    await app.press("t");
    await app.until("the text has the wall", (status) => status.text.includes("[[polyline]]"));
    assert.deepEqual(counts(await app.click("Run")), built);

    await app.click("Editor");
    await app.page.keyboard.press("Control+End");
    const { text } = await app.paste("# mine\n");
    assert.ok(text.endsWith("# mine\n"));
    for (const length of [100_000 - 10, 3_000_000]) {
      const { controls, text: after } = await app.paste("#".repeat(length));
      assert.ok(controls.Complaint && after === text, `a paste of ${length} bytes`);
    }
    await app.dropFile("list.txt", "milk, eggs");
    assert.equal((await app.until("the file is refused", says("not opened"))).text, text);

    await app.click("Wall");
    const more = counts(await app.drag([0.3, 0.4], [0.6, 0.4]));
    await app.click("Run");
    assert.deepEqual(counts(await app.click("Keep the world")), more);
    await app.waitUntilKept();
    await app.page.reload();
    const back = await app.until("the draft is back", (status) => status.lane && status.text === text);
    assert.deepEqual(counts(back), more);
  });

  scenario("a spring shows in the pit, and the pit is saved as short text", "paused&scene=jellies", async (app) => {
    const bright = () => app.shareOfPixels("Lane 0", [0.35, 0.7], [0.65, 0.8], isBright);
    const { lane } = await app.status();
    const before = await bright();
    assert.equal((await use(app, "l", [0.3, 0.75], [0.7, 0.75])).lane.springs, lane.springs + 1);
    assert.ok((await bright()) > before + 0.02);

    await app.press(".");
    await app.click("Save");
    await app.click("File name");
    await app.page.keyboard.press("Control+a");
    await app.paste("lesson 1");
    const { name, content } = await app.saveFile();
    assert.equal(name, "lesson 1.toml");
    assert.ok(content.includes("Jellies in the ball pit") && content.length < 100_000, `${content.length} bytes`);
  });

  scenario("what would stall the world is refused, and a spring is erased", paused(STILL + JELLY), async (app) => {
    const walled = counts(await use(app, "w", [0.3, 0.8], [0.7, 0.8]));
    assert.ok(says("body is in the way")(await use(app, "r", [0.3, 0.5], [0.7, 0.5])));
    assert.ok(says("wall is in the way")(await use(app, "j", [0.5, 0.8])));
    assert.equal((await use(app, "l", [0.5, 0.5], [0.5, 0.1])).lane.springs, walled[1] + 1);
    assert.deepEqual(counts(await use(app, "e", [0.5, 0.25])), walled);
  });

  scenario("a plot's vertical axis has a name and a scale", linkTo(ROOM + BALL), async (app) => {
    await app.click("Panel");
    await app.click("Plots");
    await app.until("time passes", (status) => status.time > 0.3);
    for (const [what, left, right] of [["name", -0.2, -0.13], ["scale", -0.11, -0.01]]) {
      assert.ok((await app.shareOfPixels("Energy plot", [left, 0], [right, 1], isBright)) > 0.002, `no ${what}`);
    }
  });
});
