// Plays the frames of `vantage export spin`. It goes by their turns, so that uneven steps still turn evenly.

const DEGREES_PER_SECOND = 72;
const [ZOOM_STEP, MOST_ZOOM] = [1.5, 6];
const { closed, reversed, rows } = JSON.parse(document.getElementById("spin").textContent);
const [stage, frames, playButton, zoomIn, zoomOut] = ["stage", "frames", "play", "zoom-in", "zoom-out"].map((id) =>
  document.getElementById(id),
);
const clamp = (value, least, most) => Math.min(Math.max(value, least), most);
const lastTurn = Math.max(...rows.map((row) => row.at(-1).turn));
const state = { row: rows.length >> 1, turn: 0, zoom: 1, x: 0, y: 0, playing: false, heading: 1 };
const pointers = new Map();
let shown = null;

/** The index of the current row's frame that is nearest to the current turn. */
function column() {
  const apart = ({ turn }) => (closed ? Math.abs(((turn - state.turn + 540) % 360) - 180) : Math.abs(turn - state.turn));
  const distances = rows[state.row].map(apart);
  return distances.indexOf(Math.min(...distances));
}

function show() {
  state.turn = closed ? ((state.turn % 360) + 360) % 360 : clamp(state.turn, 0, lastTurn);
  state.row = clamp(state.row, 0, rows.length - 1);
  const { image } = rows[state.row][column()];
  // The last frame stays up until this one has arrived.
  if (image.complete) {
    shown?.classList.remove("shown");
    (shown = image).classList.add("shown");
  }
  const [roomX, roomY] = [stage.clientWidth, stage.clientHeight].map((side) => (side * (state.zoom - 1)) / 2);
  [state.x, state.y] = [clamp(state.x, -roomX, roomX), clamp(state.y, -roomY, roomY)];
  frames.style.transform = `translate(${state.x}px, ${state.y}px) scale(${state.zoom})`;
  // A page round the viewer must still scroll under a finger, unless up and down mean something here.
  stage.style.touchAction = state.zoom > 1 || rows.length > 1 ? "none" : "pan-y";
  stage.ariaValueNow = column() + 1;
  playButton.textContent = state.playing ? "Pause" : "Play";
  [zoomOut.disabled, zoomIn.disabled] = [state.zoom === 1, state.zoom === MOST_ZOOM];
}

function step(by) {
  const row = rows[state.row];
  const [from, count] = [column(), row.length];
  const next = (at) => (closed ? (at + by + count) % count : clamp(at + by, 0, count - 1));
  let to = next(from);
  // A frame that stands twice for a gap is one step.
  while (row[to].turn === row[from].turn && to !== from && next(to) !== to) to = next(to);
  Object.assign(state, { turn: row[to].turn, playing: false });
}

/** Keeps the place under (clientX, clientY) where it is. */
function zoomBy(factor, { clientX = stage.clientWidth / 2, clientY = stage.clientHeight / 2 } = {}) {
  const zoom = clamp(state.zoom * factor, 1, MOST_ZOOM);
  const [x, y] = [clientX - stage.clientWidth / 2, clientY - stage.clientHeight / 2];
  state.x = x + ((state.x - x) * zoom) / state.zoom;
  state.y = y + ((state.y - y) * zoom) / state.zoom;
  state.zoom = zoom;
}

let ticking = false;
function togglePlay() {
  state.playing = !state.playing;
  let before = performance.now();
  const tick = (now) => {
    ticking = state.playing;
    if (!ticking) return;
    if (pointers.size === 0) {
      if (!closed && (state.turn <= 0 || state.turn >= lastTurn)) state.heading = state.turn <= 0 ? 1 : -1;
      state.turn += (state.heading * DEGREES_PER_SECOND * clamp(now - before, 0, 100)) / 1000;
      show();
    }
    before = now;
    requestAnimationFrame(tick);
  };
  if (state.playing && !ticking) tick(before);
}

/** One pointer turns the object, or moves a zoomed picture. Two pinch. */
function drag(event) {
  const before = pointers.get(event.pointerId);
  if (!before) return;
  const [right, lower] = [event.clientX - before.clientX, event.clientY - before.clientY];
  const other = [...pointers].find(([id]) => id !== event.pointerId)?.[1];
  const height = (before.height ?? state.row) + (lower * Math.max(rows.length, 3) * 1.5) / stage.clientHeight;
  pointers.set(event.pointerId, { clientX: event.clientX, clientY: event.clientY, height });
  if (other) {
    const spread = ({ clientX, clientY }) => Math.hypot(clientX - other.clientX, clientY - other.clientY) || 1;
    zoomBy(spread(event) / spread(before), other);
  } else if (state.zoom > 1) {
    [state.x, state.y] = [state.x + right, state.y + lower];
  } else {
    // The near side follows the pointer, whichever way the frames run.
    state.turn += ((reversed ? right : -right) * 360) / Math.min(stage.clientWidth, 900);
    state.row = Math.round(height);
  }
}

const andShow = (action) => (event) => {
  action(event);
  show();
};
const KEYS = {
  ArrowRight: () => step(1),
  ArrowLeft: () => step(-1),
  ArrowUp: () => state.row++,
  ArrowDown: () => state.row--,
  Home: () => (state.turn = 0),
  End: () => (state.turn = rows[state.row].at(-1).turn),
  "+": () => zoomBy(ZOOM_STEP),
  "=": () => zoomBy(ZOOM_STEP),
  "-": () => zoomBy(1 / ZOOM_STEP),
  Escape: () => zoomBy(0),
  " ": togglePlay,
};
document.onkeydown = andShow((event) => {
  const pressesButton = event.key === " " && event.target instanceof HTMLButtonElement;
  if (!Object.hasOwn(KEYS, event.key) || pressesButton || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  KEYS[event.key]();
});
stage.onpointerdown = ({ pointerId, clientX, clientY, button }) => {
  if (button !== 0) return;
  stage.setPointerCapture(pointerId);
  pointers.set(pointerId, { clientX, clientY });
};
stage.onpointermove = andShow(drag);
stage.onpointerup = stage.onpointercancel = ({ pointerId }) => pointers.delete(pointerId);
stage.ondblclick = andShow((event) => zoomBy(state.zoom > 1 ? 0 : ZOOM_STEP ** 2, event));
const wheel = andShow((event) => {
  // Within another page the plain wheel scrolls that page.
  if (window !== window.top && !event.ctrlKey && state.zoom === 1) return;
  event.preventDefault();
  zoomBy(ZOOM_STEP ** clamp(-event.deltaY / 100, -1, 1), event);
});
stage.addEventListener("wheel", wheel, { passive: false });
playButton.onclick = andShow(togglePlay);
zoomIn.onclick = andShow(() => zoomBy(ZOOM_STEP));
zoomOut.onclick = andShow(() => zoomBy(1 / ZOOM_STEP));
window.onresize = show;

// The row that shows first loads first.
for (const frame of new Set([...rows[state.row], ...rows.flat()])) {
  frame.image = frames.appendChild(Object.assign(new Image(), { alt: "", onload: show, src: frame.file }));
}
stage.ariaValueMax = rows[0].length;
if (location.hash === "#play" && !matchMedia("(prefers-reduced-motion: reduce)").matches) togglePlay();
show();
