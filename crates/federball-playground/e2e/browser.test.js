import assert from "node:assert/strict";
import { describe } from "node:test";
import { ROOM, linkTo, says, scenariosWith, titled } from "./driver.js";

// Its weight is 1 and it hardly falls, so the potential energy is its height.
const FLOATER = "[[ball]]\nposition = [2, 2]\nradius = 0.3\nmass = 1e5\n";
const LONE_BALL = `title = "Lone ball"\ngravity = [0, -1e-5]\n${ROOM}${FLOATER}`;
const PILE = `${ROOM}[[ball]]\nposition = [2, 0.2]\nradius = 0.2\nrepeat = { count = [1, 6], step = [0, 0.4] }\n`;
const SPHERE = 'title = "Sphere"\ndimensions = 3\ngravity = [0, 0, 0]\n[[ball]]\nposition = [0, 0, 0]\nradius = 1\n';
// Its balls start in the upper half, and lie on the floor after 0.2 s.
const DROPS = "[[ball]]\nposition = [0.5, 3]\nradius = 0.3\nrepeat = { count = [3, 1], step = [0.7, 0] }\n";
const SHOWER = `title = "Shower"\ngravity = [0, -200]\n[material]\nrestitution = 0\n${ROOM}${DROPS}`;
const BROKEN = `${ROOM}[[ball]]\nposition = [1, 1]\nradios = 0.1\n`;
const PHONE = { viewport: { width: 360, height: 700 }, hasTouch: true, isMobile: true };

const height = ([, top, , bottom]) => bottom - top;
const isLifted = (status) => status.lane.energy[3] > 2.5;

async function outlastsTheGraphics(app) {
  const paused = await app.pause();
  await app.loseGraphics();
  await app.until("the loss is named", says("was lost"));
  const after = await app.settle();
  assert.deepEqual([after.usesGpu, after.time, after.lane.energy], [false, paused.time, paused.lane.energy]);
  assert.ok((await app.colorfulShare([0.45, 1])) > 0.005);
  await app.click("Play");
  await app.until("time passes", (status) => status.time > paused.time);
}

for (const backend of ["WebGL2", "WebGPU"]) {
  describe(backend, () => {
    const scenario = scenariosWith(backend);

    scenario("it opens on a colourful pit with jellies, and draws 3D", "", async (app, first) => {
      assert.equal(first.graphics, backend);
      assert.ok(first.lane.balls > 100 && first.lane.springs > 100);
      await app.until("time passes", (status) => status.time > 0.1);
      await app.click("Pause");
      assert.ok((await app.colorfulShare()) > 0.05);

      await app.follow(linkTo(SPHERE));
      await app.until("the sphere shows", titled("Sphere"));
      await app.drag([0.05, 0.9], [0.3, 0.9], (status) => status.camera);
      assert.ok((await app.colorfulShare()) > 0.05);
    });

    scenario("a ball is dragged, balls are poured, and the methods are compared", linkTo(LONE_BALL), async (app) => {
      await app.drag([0.5, 0.5], [0.6, 0.25], isLifted);
      await app.click("Pour");
      await app.drag([0.3, 0.3], [0.4, 0.3], (status) => status.lane.balls > 5);
      assert.equal((await app.click("Undo")).lane.balls, 1);

      await app.follow(linkTo(PILE));
      await app.until("the pile shows", (status) => status.lane.balls === 6);
      const { time } = await app.click("Compare");
      const { lanes } = await app.until("the textbook's pile sinks", (status) => status.time > time + 1.5);
      assert.ok(lanes[0].is_textbook && lanes[0].overlap > 0.2, `textbook overlap ${lanes[0].overlap}`);
      assert.ok(!lanes[1].is_textbook && lanes[1].overlap < 0.03, `robust overlap ${lanes[1].overlap}`);
    });

    if (backend === "WebGPU") {
      scenario("the GPU steps, draws and edits the world, which outlasts it", linkTo(LONE_BALL), async (app) => {
        const { time, lane } = await app.pause();
        const moved = await app.click("GPU");
        assert.deepEqual([moved.usesGpu, moved.time, moved.lane.energy], [true, time, lane.energy]);

        await app.follow(linkTo(SHOWER));
        await app.until("another scene opens", titled("Shower"));
        await app.until("the balls land unread", (status) => status.time > 0.2 && status.lane.read_at < status.time);
        const [above, below] = [await app.colorfulShare([0.2, 0.5]), await app.colorfulShare([0.5, 1])];
        assert.ok(above < 0.002 && below > 0.02, `coloured: ${above} above, ${below} below`);

        await app.click("Pour");
        await app.drag([0.6, 0.3], [0.65, 0.3], (status) => status.lane.balls > 4);
        assert.ok((await app.status()).usesGpu);
        await outlastsTheGraphics(app);
        assert.ok(await app.holdsLostQueue(), "Chromium may freeze when it collects the queue");
      });
    }

    // What follows does not depend on how the picture is drawn.
    if (backend !== "WebGL2") return;

    scenario("WebGL2 is named as the reason for no GPU, and may be lost", linkTo(LONE_BALL), async (app) => {
      assert.ok(!(await app.click("GPU")).usesGpu);
      await app.until("it says why", says("no compute shaders"));
      await outlastsTheGraphics(app);
    });

    scenario("a mistake in the text shows at its line, and the world goes on", linkTo(LONE_BALL), async (app) => {
      await app.click("Panel");
      await app.click("Text");
      await app.click("Editor");
      await app.page.keyboard.press("Control+a");
      await app.page.keyboard.type(BROKEN);
      const { problem } = await app.until("the mistake shows", (status) => status.problem?.message.includes("radios"));
      assert.equal(problem.line, 6);
      assert.match(problem.message, /radius/);
      const { time, scene } = await app.click("Run");
      assert.equal(scene.title, "Lone ball");
      await app.until("time passes", (status) => status.time > time);
    });

    scenario("what was built is shared as a link, saved, and dropped back in", linkTo(LONE_BALL), async (app) => {
      await app.click("Pause");
      await app.click("Jelly");
      const { lane: built } = await app.drag([0.25, 0.25], [0.38, 0.38]);
      assert.ok(built.springs > 10);
      await app.click("Share");
      await app.click("Close");
      const isBuilt = (status) => status.lane?.balls === built.balls && status.lane.springs === built.springs;
      const link = app.page.url();
      await app.visit(link);
      await app.until("the link opens", isBuilt);

      await app.click("Save");
      await app.click("Snapshot");
      const { name, content } = await app.saveFile();
      await app.follow(linkTo(SPHERE));
      await app.until("another scene shows", titled("Sphere"));
      await app.dropFile(name, content);
      await app.until("the file opens", isBuilt);
    });

    scenario("links that are cut short, name a file or never end do no harm", linkTo(LONE_BALL), async (app) => {
      const requests = [];
      app.page.context().on("request", (request) => requests.push(request.url()));
      await app.follow(linkTo(PILE).slice(0, -9));
      await app.until("the cut is noticed", says("cut short"));
      await app.follow(linkTo('[[balls]]\nfile = "balls.csv"'));
      await app.until("the file is refused", says("Line 2"));
      assert.deepEqual(requests.filter((url) => url.includes("balls.csv")), []);

      const crowd = "[[ball]]\nposition = [0, 0]\nradius = 0.5\nvelocity = [1, 0]\nrepeat = { count = [200, 200], step = [1, 1] }";
      await app.follow(linkTo(`[solver]\nsubsteps = 65536\n${crowd}`));
      await app.until("the page says that the scene is heavy", says("very heavy"));
      await app.follow(linkTo(SPHERE));
      await app.until("another scene opens", titled("Sphere"));
    });

    scenario("the gallery, the sliders and the timeline work", linkTo(PILE), async (app) => {
      await app.until("time passes", (status) => status.time > 0.5);
      await app.click("Panel");
      assert.ok((await app.click("Gravity", [0.9, 0.5])).status.physics.gravity[1] < -20);
      const { time, isPaused } = await app.click("Timeline", [0, 0.5]);
      assert.ok(isPaused && time < 0.1);
      assert.ok(Math.abs((await app.click("Step")).time - time - 1 / 60) < 1e-6);
      const { gallery } = await app.click("Scenes");
      await app.click(gallery[0]);
      await app.until("the scene opens", (status) => status.scene.built_in === gallery[0]);
    });

    scenario("time stands still in a hidden tab, and the page says so", linkTo(PILE), async (app) => {
      await app.setHidden(true);
      await app.page.waitForTimeout(1000);
      const { time } = await app.status();
      await app.page.waitForTimeout(1500);
      assert.equal((await app.status()).time, time);
      await app.setHidden(false);
      await app.until("it says so", says("hidden"));
    });

    const onAPhone = async (app, { controls }) => {
      for (const [name, [left, , right]] of Object.entries(controls)) {
        assert.ok(left >= 0 && right <= PHONE.viewport.width, `"${name}" is off the screen`);
      }
      await app.touch([[[0.5, 0.5], [0.7, 0.35]]], isLifted);
      await app.tap("Pour");
      const { lane } = await app.touch([[[0.3, 0.35], [0.4, 0.35]]], (status) => status.lane.balls > 5);
      const pinch = [[[0.45, 0.5], [0.2, 0.5]], [[0.55, 0.5], [0.8, 0.5]]];
      const zoomed = await app.touch(pinch, (status) => status.camera?.[0] < 4);
      assert.equal(zoomed.lane.balls, lane.balls);

      const { controls: compared } = await app.tap("Compare");
      for (const index of [0, 1]) {
        const [figures, world] = [compared[`Figures ${index}`], compared[`Lane ${index}`]];
        assert.ok(figures[3] <= world[1] && height(figures) < 0.2 * height(world), "the figures cover the world");
      }
      const { controls: rope } = await app.tap("Rope");
      assert.ok(height(rope.Hint) > 20 && rope.Hint[2] <= rope.Size[0] && rope.Hint[3] <= rope.Rope[1], "cut off");
      await app.tap("Help");
      await app.click("Close");

      const { status, controls: sheet } = await app.tap("Panel");
      const hasScrolled = (status) => status.controls.Restitution?.[1] < sheet["Air drag"][3];
      const swiped = await app.touch([[[0.7, 0.5], [0.72, -5]]], hasScrolled, "Air drag");
      assert.deepEqual(swiped.status.physics, status.physics);
      const isBouncy = (status) => status.status.physics.materials[0].values[0] > 0.8;
      await app.touch([[[0.3, 0.5], [0.95, 0.7]]], isBouncy, "Restitution");
    };
    scenario("fingers drag, pour, pinch and scroll at a phone's width", linkTo(LONE_BALL), onAPhone, PHONE);
  });
}
