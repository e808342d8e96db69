// A lesson on collisions: a scene that a form rebuilds, and one that is measured as it runs.

import "federball";

const [cradle, gas] = document.querySelectorAll("federball-scene");
const [choices] = document.forms;
const [readings] = document.querySelectorAll("output");
const [plot] = document.querySelectorAll("canvas");

function buildCradle() {
  const [lifted, restitution] = [...new FormData(choices).values()].map(Number);
  const hooks = [0, 1, 2, 3, 4].map((place) => [0.2 * (place - 2), 1]);
  const balls = hooks.map(([x, y], place) => {
    const angle = place < lifted ? 0.6 : 0;
    return { position: [x - Math.sin(angle), y - Math.cos(angle)], radius: 0.1 };
  });
  cradle.load({
    title: "Newton's cradle",
    material: { restitution, friction: 0 },
    view: { min: [-1.2, -0.2], max: [1.2, 1.1] },
    ball: [...balls, ...hooks.map((position) => ({ position, radius: 0.015, pinned: true }))],
    spring: hooks.map((hook, ball) => ({ balls: [ball, hook], frequency: 40, dampingRatio: 1, pullOnly: true })),
  });
}
choices.addEventListener("input", buildCradle);
buildCradle();

const BINS = 28;
const FASTEST = 2.8;
const shares = new Float64Array(BINS);

gas.addEventListener("load", () => shares.fill(0));
gas.addEventListener("step", () => {
  const { world } = gas;
  const pen = plot.getContext("2d");
  if (!world || !pen) return;
  const { velocities, ballCount } = world;
  let meanSquare = 0;
  // A running mean calms the bars.
  shares.forEach((share, bin) => (shares[bin] = 0.9 * share));
  for (let ball = 0; ball < ballCount; ball++) {
    const speed = Math.hypot(velocities[2 * ball], velocities[2 * ball + 1]);
    meanSquare += speed ** 2 / ballCount;
    if (speed < FASTEST) shares[Math.floor((speed / FASTEST) * BINS)] += 0.1 / ballCount;
  }

  const [width, height] = [plot.width / BINS, 8 * plot.height];
  pen.reset();
  pen.fillStyle = "#8f87ff";
  shares.forEach((share, bin) => pen.fillRect(bin * width, plot.height, width - 4, -share * height));
  for (let bin = 0; bin <= BINS; bin += 0.1) {
    const speed = (bin / BINS) * FASTEST;
    const maxwell = ((2 * speed) / meanSquare) * Math.exp(-(speed ** 2) / meanSquare);
    pen.lineTo(bin * width, plot.height - ((maxwell * FASTEST) / BINS) * height);
  }
  pen.lineWidth = 4;
  pen.stroke();
  readings.value = `After ${world.time.toFixed(1)} s the kinetic energy is ${world.energy().kinetic.toFixed(3)} J.`;
});
