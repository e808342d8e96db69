import { Picture, Stroke, type World } from "./bindings/engine.js";
import type { View } from "./definitions.js";

/** Smaller discs are left plain, in pixels. */
const GLOSS_FROM_RADIUS = 4.5;

/** Draws a 2D world on a canvas. It keeps showing the region that the world took up when the painter was made. */
export class Painter {
  readonly #world: World;
  readonly #context: CanvasRenderingContext2D;
  readonly #picture: Picture;
  readonly #gloss = makeGloss();
  readonly #styles = new Map<number, string>();

  /** `view` overrides the scene's own. */
  constructor(world: World, canvas: HTMLCanvasElement, view: View = {}) {
    const context = canvas.getContext("2d");
    if (!context) throw new Error("the canvas is already in use for something other than 2D drawing");
    this.#world = world;
    this.#context = context;
    this.#picture = new Picture(world, view);
  }

  /** The width over the height of the region on show. */
  get aspectRatio(): number {
    return this.#picture.aspectRatio;
  }

  /** The point of the world under a pointer. */
  pointAt({ clientX, clientY }: { clientX: number; clientY: number }): number[] {
    const { canvas } = this.#context;
    const { left, top, width, height } = canvas.getBoundingClientRect();
    const [x, y] = [((clientX - left) / width) * canvas.width, ((clientY - top) / height) * canvas.height];
    return [...this.#picture.pointAt(x, y, canvas.width, canvas.height)];
  }

  /** Draws the world as it stands, filling the canvas. */
  draw(): void {
    const context = this.#context;
    const { width, height } = context.canvas;
    if (width === 0 || height === 0) return;
    const numbers = this.#picture.strokes(this.#world, width, height);
    let cursor = 0;
    const next = (): number => numbers[cursor++];
    context.lineCap = "round";
    while (cursor < numbers.length) {
      const stroke: Stroke = next();
      const style = this.#style(next());
      context.beginPath();
      if (stroke === Stroke.Line) {
        context.moveTo(next(), next());
        context.lineTo(next(), next());
        context.lineWidth = 2 * next();
        context.strokeStyle = style;
        context.stroke();
      } else if (stroke === Stroke.Area) {
        for (let rings = next(); rings > 0; rings--) {
          const corners = next();
          context.moveTo(next(), next());
          for (let corner = 1; corner < corners; corner++) context.lineTo(next(), next());
        }
        context.fillStyle = style;
        context.fill("evenodd");
      } else {
        const [x, y, radius] = [next(), next(), next()];
        context.arc(x, y, radius, 0, 2 * Math.PI);
        context.fillStyle = style;
        context.fill();
        if (stroke === Stroke.Ball && radius >= GLOSS_FROM_RADIUS) {
          context.drawImage(this.#gloss, x - radius, y - radius, 2 * radius, 2 * radius);
        }
      }
    }
  }

  #style(rgba: number): string {
    let style = this.#styles.get(rgba);
    if (!style) {
      // Blends of ramp colours are countless.
      if (this.#styles.size > 10_000) this.#styles.clear();
      style = `#${rgba.toString(16).padStart(8, "0")}`;
      this.#styles.set(rgba, style);
    }
    return style;
  }
}

/** Laid over a plain disc, this makes it look round. */
function makeGloss(): HTMLCanvasElement {
  const radius = 32;
  const canvas = Object.assign(document.createElement("canvas"), { width: 2 * radius, height: 2 * radius });
  const context = canvas.getContext("2d");
  if (context) {
    const [x, y] = [0.65 * radius, 0.6 * radius];
    const gradient = context.createRadialGradient(x, y, 0, x, y, 1.55 * radius);
    const stops = [
      [0, "#ffffff6b"],
      [0.2, "#ffffff21"],
      [0.45, "#ffffff00"],
      [0.45, "#14103c00"],
      [0.75, "#14103c17"],
      [1, "#14103c4d"],
    ] as const;
    for (const [place, color] of stops) gradient.addColorStop(place, color);
    context.fillStyle = gradient;
    context.arc(radius, radius, radius, 0, 2 * Math.PI);
    context.fill();
  }
  return canvas;
}
