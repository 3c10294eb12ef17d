// What the panels share. Text only ever enters the page as text nodes.

const byId = (id) => document.getElementById(id);

/** The style sheet's colours, for the canvases. */
const COLOURS = {};
function readColours() {
  const palette = getComputedStyle(document.documentElement);
  for (const name of ["ink", "soft", "faint", "line", "correct", ...ERROR_KINDS, "picked", "flag"]) {
    COLOURS[name] = palette.getPropertyValue(`--${name}`).trim();
  }
  announce(["theme"]);
}
readColours();
matchMedia("(prefers-color-scheme: dark)").addEventListener("change", readColours);

function element(tag, properties, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children.filter(Boolean));
  return node;
}

const tag = (kind, text) => element("span", { className: `tag ${kind}` }, text);
const degrees = (angle) => `${Math.round(angle) % 360}°`;
const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

const addressOf = (view) => `#${new URLSearchParams({ image: view.name })}`;

function describe(view) {
  const elevation = Math.round((Math.asin(clamp(view.viewpoint[2], -1, 1)) * 180) / Math.PI);
  const place = facts.onSphere ? `azimuth ${degrees(view.angle)}, elevation ${elevation}°` : `${view.angle.toFixed(1)}°`;
  return joined(" · ", [
    view.name,
    `rank ${view.rank}`,
    rowCount > 1 && `row ${view.row}`,
    view.uncertainty > 0 ? `${place} ± ${view.uncertainty.toFixed(1)}°` : place,
    `confidence ${view.confidence.toFixed(2)}`,
    view.trueAngle !== undefined && `${view.trueAngle.toFixed(1)}° by the truth`,
    view.duplicateOf >= 0 && `repeats ${allViews[view.duplicateOf].name}`,
  ]);
}

/** A button that picks the view. */
function tile(view, ...children) {
  const onclick = () => pick({ view });
  return element("button", { type: "button", className: "tile", title: describe(view), onclick }, ...children);
}

/** Scrolls a list, and not the page, until one of its items is in sight. */
function scrollWithin(list, item) {
  const [outer, inner] = [list, item].map((node) => node.getBoundingClientRect());
  const hidden = inner.top < outer.top || inner.bottom > outer.bottom;
  if (hidden) list.scrollTop += (inner.top + inner.bottom - outer.top - outer.bottom) / 2;
}

/** Keeps aria-current on the node of the picked view, and that node in sight within its list. */
function markPickedView(nodeOf) {
  let marked = null;
  const update = () => {
    marked?.removeAttribute("aria-current");
    marked = nodeOf(picked.view);
    marked?.setAttribute("aria-current", "true");
    if (marked) scrollWithin(marked.parentNode, marked);
  };
  follow(["view", "sought"], update);
  return update;
}

/** Clears a canvas and gives it the screen's resolution. Returns a pen whose origin is the centre. */
function penFor(canvas) {
  const { clientWidth: width, clientHeight: height } = canvas;
  [canvas.width, canvas.height] = [width * devicePixelRatio, height * devicePixelRatio];
  const pen = canvas.getContext("2d");
  pen.scale(devicePixelRatio, devicePixelRatio);
  pen.translate(width / 2, height / 2);
  pen.imageSmoothingQuality = "high";
  return pen;
}

const isWrong = (kind) => kind === "spurious" || kind === "misplaced";

/** A cross for a wrong detection and a ring for the others, edged to show on any picture. */
function drawMark(pen, kind, x, y, radius) {
  pen.beginPath();
  if (isWrong(kind)) {
    for (const slope of [1, -1]) {
      pen.moveTo(x - radius, y - slope * radius);
      pen.lineTo(x + radius, y + slope * radius);
    }
  } else {
    pen.arc(x, y, radius, 0, TURN);
  }
  pen.lineCap = "round";
  stroke(pen, "#000a", 4.5);
  stroke(pen, kind === "correct" ? "#fff" : COLOURS[kind], 2.5);
}

function stroke(pen, colour, width) {
  Object.assign(pen, { strokeStyle: colour, lineWidth: width });
  pen.stroke();
}

/** Where a pointer is, from the centre of its canvas. */
const pointerAt = ({ offsetX, offsetY, target }) => [offsetX - target.clientWidth / 2, offsetY - target.clientHeight / 2];

/** `begin` is called as a drag starts and returns what to do with the distance so far. Any other press is a click. */
function onDrag(canvas, begin, click = () => {}) {
  canvas.onpointerdown = (down) => {
    let move = null;
    canvas.setPointerCapture(down.pointerId);
    canvas.onpointermove = ({ clientX, clientY }) => {
      const [right, lower] = [clientX - down.clientX, clientY - down.clientY];
      if (Math.hypot(right, lower) > 3) move ??= begin();
      move?.(right, lower);
    };
    canvas.onpointerup = (up) => move || click(pointerAt(up));
    canvas.onlostpointercapture = () => (canvas.onpointermove = canvas.onpointerup = null);
  };
}

/** Keys that a field or a panel within `node` uses are left to it. */
function onKeys(node, actions) {
  node.onkeydown = (event) => {
    const taken = event.defaultPrevented || event.target.matches("input:not([type=checkbox]), select");
    if (taken || !Object.hasOwn(actions, event.key) || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    actions[event.key]();
  };
}

/** Each arrow key stands for a short drag, in pixels. */
function onArrows(node, drag) {
  onKeys(node, {
    ArrowRight: () => drag(25, 0),
    ArrowLeft: () => drag(-25, 0),
    ArrowUp: () => drag(0, -25),
    ArrowDown: () => drag(0, 25),
  });
}

/** Like `follow`, and also when the node changes its size or the page its theme. */
function keepDrawn(node, events, draw) {
  new ResizeObserver(() => requestAnimationFrame(() => draw())).observe(node);
  follow([...events, "theme"], draw);
}
