// The viewing circle with the features' arcs, or the viewing sphere with their discs.

const DOT_RADIUS = clamp(45 / Math.sqrt(views.length), 1.5, 5);

function drawViewDot(pen, view, [x, y]) {
  const [current, flagged] = [view === picked.view, view.check === "fail"];
  pen.beginPath();
  pen.arc(x, y, current ? 7.5 : flagged ? 6 : DOT_RADIUS, 0, TURN);
  pen.fillStyle = current ? COLOURS.picked : flagged ? COLOURS.flag : COLOURS.correct;
  pen.fill();
  if (current || flagged) stroke(pen, COLOURS.ink, 1.5);
}

/** Features to draw: some of the more often seen ones whose region has an edge. */
function typicalFeatures(count) {
  const bounded = featuresInOrder.filter((feature) => Math.abs(feature.threshold) < 1);
  const least = bounded.map((feature) => feature.seen.size).sort((a, b) => a - b)[Math.floor(bounded.length * 0.6)];
  return sample(bounded.filter((feature) => feature.seen.size >= least), count);
}

function strokeFeature(pen, feature) {
  if (feature === picked.feature) stroke(pen, COLOURS.ink, 3.5);
  else if (isVisible(feature, picked.view)) stroke(pen, COLOURS.picked, 2);
  else stroke(pen, COLOURS.faint, 1.5);
}

function showCircle(canvas) {
  const arcs = typicalFeatures(36);
  const reach = () => Math.min(canvas.clientWidth, canvas.clientHeight) / 2;
  const at = (angle, share) => [reach() * share * Math.cos(angle), -reach() * share * Math.sin(angle)];
  const [RING, PICTURES] = [0.7, 0.88];
  const laneOf = (feature) => (arcs.includes(feature) ? 0.16 + (0.44 * arcs.indexOf(feature)) / arcs.length : 0.64);
  const nearestView = (angle) => best(views, (view) => -Math.cos(radians(view.angle) - angle));
  // One picture per twelfth of the turn, where a view is near enough that neighbours do not overlap.
  const illustrated = Array.from({ length: 12 }, (_, i) => [nearestView((i * TURN) / 12), (i * TURN) / 12])
    .filter(([view, angle]) => Math.cos(radians(view.angle) - angle) > Math.cos(radians(6)))
    .map(([view]) => view);

  const draw = () => {
    const pen = penFor(canvas);
    pen.beginPath();
    pen.arc(0, 0, reach() * RING, 0, TURN);
    stroke(pen, COLOURS.line, 1.5);
    for (const view of illustrated) {
      pen.save();
      pen.translate(...at(radians(view.angle), PICTURES));
      drawUpright(pen, view, reach() * 0.25, reach() * 0.2, draw);
      pen.restore();
    }
    for (const feature of new Set([...arcs, picked.feature].filter(Boolean))) {
      const middle = Math.atan2(feature.normal[1], feature.normal[0]);
      const half = Math.acos(clamp(feature.threshold / Math.hypot(feature.normal[0], feature.normal[1]), -1, 1));
      pen.beginPath();
      pen.arc(0, 0, reach() * laneOf(feature), -middle - half, -middle + half);
      strokeFeature(pen, feature);
    }
    pen.beginPath();
    pen.moveTo(0, 0);
    pen.lineTo(...at(radians(picked.view.angle), RING));
    stroke(pen, COLOURS.soft, 1);
    const [heading, doubt] = [-radians(picked.view.angle), radians(picked.view.uncertainty)];
    pen.beginPath();
    pen.moveTo(0, 0);
    pen.arc(0, 0, reach() * RING, heading - doubt, heading + doubt);
    pen.fillStyle = `${COLOURS.picked}30`;
    pen.fill();
    for (const view of [...views, picked.view]) drawViewDot(pen, view, at(radians(view.angle), RING));
  };
  canvas.onclick = (event) => {
    const [x, y] = pointerAt(event);
    const [angle, share] = [Math.atan2(-y, x), Math.hypot(x, y) / reach()];
    if (share > 0.65) return pick({ view: nearestView(angle) });
    const crossed = arcs.filter((feature) => isVisible(feature, { viewpoint: direction(angle, 0) }));
    pick({ feature: best(crossed, (feature) => Math.abs(laneOf(feature) - share)) });
  };
  keepDrawn(canvas, ["view", "feature"], draw);
}

/** The unit vectors that point right, up and out of a picture of the sphere from this side. */
const axesFrom = (azimuth, elevation) => [
  direction(azimuth + TURN / 4, 0),
  direction(azimuth, elevation + TURN / 4),
  direction(azimuth, elevation),
];

/** The points v of the sphere with v . normal = threshold. */
function rimOf({ normal, threshold }) {
  const length = Math.hypot(...normal);
  const [right, up, out] = axesFrom(Math.atan2(normal[1], normal[0]), Math.asin(clamp(normal[2] / length, -1, 1)));
  const height = clamp(threshold / length, -1, 1);
  const radius = Math.sqrt(1 - height * height);
  return Array.from({ length: 73 }, (_, i) => {
    const [cos, sin] = [radius * Math.cos((i * TURN) / 72), radius * Math.sin((i * TURN) / 72)];
    return out.map((value, axis) => height * value + cos * right[axis] + sin * up[axis]);
  });
}

function showSphere(canvas) {
  const grid = [
    ...[-60, -30, 0, 30, 60].map((angle) => ({ normal: [0, 0, 1], threshold: Math.sin(radians(angle)) })),
    ...[0, 30, 60, 90, 120, 150].map((angle) => ({ normal: direction(radians(angle), 0), threshold: 0 })),
  ].map(rimOf);
  const discs = typicalFeatures(12);
  const radius = () => Math.min(canvas.clientWidth, canvas.clientHeight) / 2 - 12;
  let side = [radians(picked.view.angle), radians(30)];
  let project = null;

  const draw = () => {
    const pen = penFor(canvas);
    const [[right, up, out], scale] = [axesFrom(...side), radius()];
    project = (point) => [scale * dot(point, right), -scale * dot(point, up), dot(point, out)];
    pen.beginPath();
    pen.arc(0, 0, scale, 0, TURN);
    stroke(pen, COLOURS.line, 1.5);
    // The far half comes first, and faint.
    for (const front of [false, true]) {
      const trace = (points) => {
        pen.beginPath();
        points.map(project).forEach(([x, y, depth], i, all) => {
          if (i > 0 && depth + all[i - 1][2] > 0 === front) pen.lineTo(x, y);
          else pen.moveTo(x, y);
        });
      };
      pen.globalAlpha = front ? 1 : 0.22;
      for (const line of grid) {
        trace(line);
        stroke(pen, COLOURS.line, 0.7);
      }
      for (const feature of new Set([...discs, picked.feature].filter(Boolean))) {
        trace(rimOf(feature));
        strokeFeature(pen, feature);
      }
      trace(rimOf({ normal: picked.view.viewpoint, threshold: Math.cos(radians(picked.view.uncertainty)) }));
      stroke(pen, COLOURS.soft, 1.5);
      pen.setLineDash([2, 3]);
      trace(views.map((view) => view.viewpoint));
      stroke(pen, COLOURS.soft, 1);
      pen.setLineDash([]);
      for (const view of [...views, picked.view]) {
        const spot = project(view.viewpoint);
        if (spot[2] > 0 === front) drawViewDot(pen, view, spot);
      }
    }
  };
  const turn = ([azimuth, elevation], right, lower) => {
    side = [azimuth - right / radius(), clamp(elevation + lower / radius(), -TURN / 4, TURN / 4)];
    draw();
  };
  const pickNearest = ([x, y]) => {
    const distance = ([across, down, depth]) => Math.hypot(across - x, down - y) + (depth > 0 ? 0 : 12);
    pick({ view: best(views, (view) => distance(project(view.viewpoint))) });
  };
  onDrag(canvas, () => turn.bind(null, side), pickNearest);
  onArrows(canvas, (right, down) => turn(side, right, down));
  const facePicked = () => {
    side = [radians(picked.view.angle), Math.asin(clamp(picked.view.viewpoint[2], -1, 1))];
  };
  // A view near the rim or behind it is hard to make out.
  follow(["view"], () => dot(picked.view.viewpoint, direction(...side)) > 0.4 || facePicked());
  listeners.push({ events: ["sought"], listener: facePicked });
  canvas.classList.add("sphere");
  keepDrawn(canvas, ["view", "feature", "sought"], draw);
}

function showViewpoints() {
  const [title, hint, regions] = facts.onSphere
    ? ["Viewing sphere", "Drag to turn it; click a view.", "The dotted path is the order. Each rim bounds"]
    : ["Viewing circle", "Click a view or an arc.", "Each arc is"];
  byId("viewpoints-title").append(`${title} `, element("small", {}, hint));
  byId("viewpoints-caption").textContent =
    `Dots are views, yellow if flagged. ${regions} where one sample feature is visible: ` +
    "green if from this view, bold for the picked feature. " +
    `The ${facts.onSphere ? "grey ring" : "wedge"} is this view's uncertainty.`;
  (facts.onSphere ? showSphere : showCircle)(byId("viewpoints"));
}
