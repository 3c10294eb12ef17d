// The object turning in the recovered order.

const direction = (azimuth, elevation) => [
  Math.cos(elevation) * Math.cos(azimuth),
  Math.cos(elevation) * Math.sin(azimuth),
  Math.sin(elevation),
];

/** The view nearest to that which a turn of the camera, right and up by these radians, would give. */
function viewAfterTurn(view, right, up) {
  const elevation = clamp(Math.asin(clamp(view.viewpoint[2], -1, 1)) + up, -TURN / 4, TURN / 4);
  const target = direction(radians(view.angle) + right, elevation);
  return best(views, (other) => -dot(other.viewpoint, target));
}

/** A ring goes round; an arc or a path over the sphere stops at its ends. */
function viewAfterSteps(view, steps, wraps = facts.closed && !facts.onSphere) {
  const rank = view.rank + steps;
  return views[wraps ? ((rank % views.length) + views.length) % views.length : clamp(rank, 0, views.length - 1)];
}

/** The first other view that is met by raising (+1) or lowering (-1) the camera. */
function viewAbove(view, sign) {
  for (let angle = 5; angle <= 90; angle += 5) {
    const other = viewAfterTurn(view, 0, sign * radians(angle));
    if (sign * (other.viewpoint[2] - view.viewpoint[2]) > 0.02) return other;
  }
  return view;
}

/** Play pauses while `isHeld` says so. */
function makePlayButton(isHeld) {
  const FRAME_MILLISECONDS = clamp(4000 / views.length, 33, 250);
  const steps = facts.onSphere ? 1 : Math.ceil(views.length / 180);
  let timer = null;
  const advance = () => isHeld() || pick({ view: viewAfterSteps(picked.view, steps, true) });
  const toggle = () => {
    clearInterval(timer);
    timer = timer ? null : setInterval(advance, FRAME_MILLISECONDS);
    byId("play").textContent = timer ? "Pause" : "Play";
  };
  byId("play").onclick = toggle;
  return toggle;
}

function showSpin() {
  const [canvas, slider] = [byId("spin"), byId("spin-rank")];
  const draw = () => {
    slider.value = picked.view.rank;
    byId("spin-caption").textContent = describe(picked.view);
    // The last frame stays up until this one is decoded, so that the spin does not flicker.
    if (picture(picked.view, draw)) drawUpright(penFor(canvas), picked.view, canvas.clientWidth, canvas.clientHeight);
  };
  slider.max = views.length - 1;
  slider.oninput = () => pick({ view: views[slider.value] });
  onDrag(canvas, () => {
    const start = picked.view;
    return (right, lower) => {
      const [turns, tilt] = [-right / canvas.clientWidth, lower / canvas.clientWidth];
      const steps = Math.round(turns * views.length);
      pick({ view: facts.onSphere ? viewAfterTurn(start, turns * TURN, tilt * TURN) : viewAfterSteps(start, steps) });
    };
  });
  let held = false;
  for (const node of [canvas, slider]) node.addEventListener("pointerdown", ({ button }) => (held = button === 0));
  for (const release of ["pointerup", "pointercancel"]) window.addEventListener(release, () => (held = false));
  // Left and right work wherever the focus is. The other keys would scroll the page, so they need it here.
  onKeys(document.body, {
    ArrowRight: () => pick({ view: viewAfterSteps(picked.view, 1) }),
    ArrowLeft: () => pick({ view: viewAfterSteps(picked.view, -1) }),
  });
  onKeys(canvas, {
    ArrowUp: () => pick({ view: viewAbove(picked.view, 1) }),
    ArrowDown: () => pick({ view: viewAbove(picked.view, -1) }),
    Home: () => pick({ view: views[0] }),
    End: () => pick({ view: views.at(-1) }),
    " ": makePlayButton(() => held),
  });
  keepDrawn(canvas, ["view"], draw);
}
