/** The parts of a `<federball-scene>`, inside its shadow root. */
export interface Chrome {
  canvas: HTMLCanvasElement;
  message: HTMLElement;
  toggle: HTMLButtonElement;
  restart: HTMLButtonElement;
  /** Sets the shape that the element has unless the page gives it another. */
  setAspectRatio(ratio: number): void;
  showPaused(paused: boolean): void;
}

const STYLE = `
:host { display: block; position: relative; box-sizing: border-box; width: 100%; overflow: hidden;
  border-radius: 12px; }
:host([hidden]) { display: none; }
.spacer { width: 100%; height: 100%; max-height: 90vh; }
canvas { position: absolute; inset: 0; width: 100%; height: 100%; cursor: grab; user-select: none; }
canvas:active { cursor: grabbing; }
div { position: absolute; top: 5%; right: 4%; display: flex; gap: 6px; }
button { width: 36px; height: 36px; padding: 8px; border: 0; border-radius: 50%; background: #39405acc; cursor: pointer; }
button:hover, button:focus-visible { background: #5a6490; }
svg { display: block; fill: none; stroke: #fff; stroke-width: 2.5; stroke-linecap: round; stroke-linejoin: round; }
pre { position: absolute; inset: auto 0 0; margin: 0; padding: 12px 16px; overflow: auto; max-height: 70%;
  color: #ffd7d7; background: #3a1424ee; font: 13px/1.4 ui-monospace, monospace; white-space: pre-wrap; }
pre:empty { display: none; }`;

/** In CSS pixels: the element's width where its parent shrinks to fit it. */
const NATURAL_WIDTH = 480;

const SVG = "http://www.w3.org/2000/svg";
const ICONS = { Play: "M6 3v14l11-7z", Pause: "M6 4v12M14 4v12", Restart: "M4 12a6.5 6.5 0 1 0 1-6L3 8m0-5v5h5" };

export function buildChrome(host: HTMLElement): Chrome {
  const root = host.attachShadow({ mode: "open" });
  const look = new CSSStyleSheet();
  look.replaceSync(STYLE);
  root.adoptedStyleSheets = [look];

  // An empty picture gives the element a natural size, as an <img> has, which any size from the page overrides.
  const spacer = document.createElementNS(SVG, "svg");
  spacer.setAttribute("class", "spacer");
  spacer.setAttribute("aria-hidden", "true");
  spacer.setAttribute("width", `${NATURAL_WIDTH}`);

  const [canvas, message, bar] = [
    document.createElement("canvas"),
    document.createElement("pre"),
    document.createElement("div"),
  ];
  const [toggle, restart] = [document.createElement("button"), document.createElement("button")];
  canvas.setAttribute("role", "img");
  message.setAttribute("role", "alert");
  bar.setAttribute("part", "controls");
  label(restart, "Restart");
  bar.append(toggle, restart);
  root.append(spacer, canvas, message, bar);

  const chrome: Chrome = {
    canvas,
    message,
    toggle,
    restart,
    setAspectRatio: (ratio) => spacer.setAttribute("height", `${NATURAL_WIDTH / ratio}`),
    showPaused: (paused) => label(toggle, paused ? "Play" : "Pause"),
  };
  chrome.setAspectRatio(1.6);
  return chrome;
}

function label(button: HTMLButtonElement, name: keyof typeof ICONS): void {
  if (button.title === name) return;
  const [svg, path] = ["svg", "path"].map((tag) => document.createElementNS(SVG, tag));
  svg.setAttribute("viewBox", "0 0 20 20");
  path.setAttribute("d", ICONS[name]);
  svg.append(path);
  button.replaceChildren(svg);
  button.title = name;
  button.setAttribute("aria-label", name);
}
