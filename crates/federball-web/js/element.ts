import { World } from "./bindings/engine.js";
import { buildChrome } from "./chrome.js";
import type { Scene, View } from "./definitions.js";
import { Hand } from "./hand.js";
import { contentLoaded, sceneText } from "./markup.js";
import { Painter } from "./painter.js";

const FRAME_SECONDS = 1 / 60;
/** No further step starts after this many milliseconds of one screen refresh: a heavy scene slows down instead. */
const STEP_BUDGET = 10;
const MOST_SUBSTEPS = 256;
const VIEW_ATTRIBUTES = ["color-by", "theme", "springs", "forces"];

// Node and workers have no elements, but must be able to load this module.
const Base = (globalThis.HTMLElement ?? Object) as typeof HTMLElement;

/**
 * `<federball-scene>`: a 2D scene to play with. It fires `load` when it has a new world, also on a restart, `step` after
 * each sixtieth of a second that it simulates, and `error` if a scene has a mistake or diverges.
 */
export class SceneElement extends Base {
  static observedAttributes = ["scene", "src", "paused", ...VIEW_ATTRIBUTES];

  readonly #chrome = buildChrome(this);
  readonly #reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
  readonly #sizes = new ResizeObserver(() => this.#resize());
  readonly #sightings = new IntersectionObserver((entries) => {
    this.#onScreen = entries[entries.length - 1].isIntersecting;
    this.#update();
  });

  #world?: World;
  #start?: World;
  #painter?: Painter;
  #hand?: Hand;
  /** Counts loads, so that a slow download cannot replace a later scene. */
  #loads = 0;
  /** Whether `load` has fired for this world. It does not step before. */
  #isAnnounced = false;
  #onScreen = false;
  /** What the reader or a script last asked for; it overrides the attribute and the wish for reduced motion. */
  #wantsPlay?: boolean;
  #request?: number;
  #lastRefresh?: number;
  #secondsDue = 0;

  constructor() {
    super();
    const { canvas, toggle, restart } = this.#chrome;
    toggle.addEventListener("click", () => (this.paused ? this.play() : this.pause()));
    restart.addEventListener("click", () => this.restart());
    canvas.addEventListener("pointerdown", (event) => this.#press(event));
    canvas.addEventListener("pointermove", (event) => {
      if (event.isPrimary && this.#painter) this.#hand?.moveTo(this.#painter.pointAt(event));
    });
    canvas.addEventListener("lostpointercapture", () => this.#letGo());
    // A finger on a ball drags it; anywhere else it scrolls the page.
    canvas.addEventListener("touchstart", (event) => this.#hand?.holdsBall && event.preventDefault(), {
      passive: false,
    });
  }

  /** The running world, for a script to read and change. A restart replaces it. */
  get world(): World | undefined {
    return this.#world;
  }

  /** Whether it stands still even when on screen. */
  get paused(): boolean {
    return !(this.#wantsPlay ?? !(this.hasAttribute("paused") || this.#reducedMotion.matches));
  }

  /** Runs the scene while it is on screen. */
  play(): void {
    this.#wantsPlay = true;
    this.#update();
  }

  /** Stops it, but for while a reader touches it. */
  pause(): void {
    this.#wantsPlay = false;
    this.#update();
  }

  /** Goes back to the start of the scene. */
  restart(): void {
    if (!this.#start) return;
    this.#show(this.#start.clone());
    this.#announce();
  }

  /** Shows a scene, given as an object or as TOML. If that throws, the scene before it goes on. */
  load(scene: Scene | string): void {
    this.#begin(scene);
    this.#loads++;
    this.#announce();
  }

  connectedCallback(): void {
    this.#sizes.observe(this);
    this.#sightings.observe(this);
    this.#reducedMotion.addEventListener("change", this.#update);
    if (!this.#world) void this.#loadFromMarkup();
  }

  disconnectedCallback(): void {
    this.#sizes.disconnect();
    this.#sightings.disconnect();
    this.#reducedMotion.removeEventListener("change", this.#update);
    this.#onScreen = false;
    this.#letGo();
    this.#update();
  }

  attributeChangedCallback(name: string): void {
    if (name === "paused") {
      this.#wantsPlay = undefined;
      this.#update();
    } else if (!VIEW_ATTRIBUTES.includes(name)) {
      void this.#loadFromMarkup();
    } else {
      this.#attempt(() => this.#world && this.#show(this.#world));
    }
  }

  /** The world is there as early as can be, and its event comes once the page's scripts could listen. */
  async #loadFromMarkup(): Promise<void> {
    const load = ++this.#loads;
    let report = (): unknown => this.#isAnnounced || this.#announce();
    try {
      // The parser may not have reached the children yet.
      await (document.readyState === "loading" && contentLoaded());
      const text = load === this.#loads ? await sceneText(this) : "";
      if (load === this.#loads) this.#begin(text);
    } catch (error) {
      report = () => this.#fail(error);
    }
    await contentLoaded();
    // Scripts may also start to listen on that event, or right after importing this module.
    await new Promise((ready) => setTimeout(ready));
    if (load === this.#loads) report();
  }

  #begin(scene: Scene | string): void {
    const world = new World(scene);
    world.setSettings({ maxSubsteps: Math.min(world.settings().maxSubsteps, MOST_SUBSTEPS) });
    this.#show(world);
    this.#start?.free();
    this.#start = world.clone();
    this.#isAnnounced = false;
    this.#update();
  }

  #announce(): void {
    this.#isAnnounced = true;
    this.#update();
    this.dispatchEvent(new Event("load"));
  }

  #view(): View {
    const flag = (name: string): boolean | undefined =>
      this.hasAttribute(name) ? this.getAttribute(name) !== "false" : undefined;
    const [colorBy, theme] = ["color-by", "theme"].map((name) => this.getAttribute(name) ?? undefined);
    // The engine checks the names.
    return { colorBy, theme, springs: flag("springs"), forces: flag("forces") } as View;
  }

  #show(world: World): void {
    const { canvas, message } = this.#chrome;
    const painter = new Painter(world, canvas, this.#view());
    this.#letGo();
    [this.#world, this.#painter] = [world, painter];
    message.textContent = "";
    canvas.setAttribute("aria-label", [world.title, world.description].filter(Boolean).join(": ") || "A physics scene");
    this.#chrome.setAspectRatio(Math.min(Math.max(painter.aspectRatio, 0.6), 2.5));
    this.#resize();
    this.#update();
  }

  #attempt(action: () => void): void {
    try {
      action();
    } catch (error) {
      this.#fail(error);
    }
  }

  #fail(error: unknown): void {
    const message = error instanceof Error ? error.message : String(error);
    this.#chrome.message.textContent = message;
    this.#update();
    this.dispatchEvent(new ErrorEvent("error", { error, message }));
  }

  #resize(): void {
    const { canvas } = this.#chrome;
    const density = Math.min(devicePixelRatio, 2);
    canvas.width = Math.round(this.clientWidth * density);
    canvas.height = Math.round(this.clientHeight * density);
    this.#painter?.draw();
  }

  #press(event: PointerEvent): void {
    const [world, painter] = [this.#world, this.#painter];
    if (!world || !painter || !event.isPrimary || event.button !== 0) return;
    const point = painter.pointAt(event);
    const below = painter.pointAt({ clientX: event.clientX, clientY: event.clientY + this.clientHeight });
    this.#chrome.canvas.setPointerCapture(event.pointerId);
    this.#hand = new Hand(world, point, point[1] - below[1]);
    this.#update();
  }

  #letGo(): void {
    this.#hand?.letGo();
    this.#hand = undefined;
    this.#update();
  }

  /** Starts or stops the animation. A paused scene moves while it is touched. */
  readonly #update = (): void => {
    this.#chrome.showPaused(this.paused);
    const canRun = this.#isAnnounced && this.#onScreen && !this.#chrome.message.textContent;
    if (canRun && (!this.paused || this.#hand)) {
      this.#request ??= requestAnimationFrame(this.#refresh);
    } else {
      if (this.#request !== undefined) cancelAnimationFrame(this.#request);
      this.#request = this.#lastRefresh = undefined;
    }
  };

  readonly #refresh = (now: number): void => {
    this.#request = undefined;
    this.#secondsDue = Math.min(this.#secondsDue + (now - (this.#lastRefresh ?? now)) / 1000, 4 * FRAME_SECONDS);
    this.#lastRefresh = now;
    // Rounded, so that a 60 Hz screen gets one step a refresh in spite of its clock's jitter.
    const steps = Math.round(this.#secondsDue / FRAME_SECONDS);
    this.#secondsDue -= steps * FRAME_SECONDS;
    const deadline = performance.now() + STEP_BUDGET;
    this.#attempt(() => {
      for (let step = 0; step < steps && (step === 0 || performance.now() < deadline); step++) {
        this.#hand?.act();
        this.#world?.step(FRAME_SECONDS);
        this.dispatchEvent(new Event("step"));
      }
      if (steps > 0) this.#painter?.draw();
    });
    this.#update();
  };
}
