// The points and cameras in 3D, with the parts of the sphere that no photograph was taken from.

const SCENE_RADIUS = 4; // The cameras' mean distance from the object.
const UNSEEN_DEGREES = 25; // A direction is missing if no view is this near; wider steps seldom match.

/** A flat list of numbers as rows. */
const rowsOf = (values, length) =>
  Array.from({ length: values.length / length }, (_, i) => [...values.subarray(i * length, (i + 1) * length)]);

/** Evenly spread directions with no view near them. None is below the lowest view or the horizon, where the table is. */
function unseenDirections() {
  const COUNT = 500;
  const floor = views.reduce((lowest, view) => Math.min(lowest, view.viewpoint[2]), 0);
  const near = Math.cos(radians(UNSEEN_DEGREES));
  const taken = sceneCameras.map(({ centre }) => centre.map((value) => value / Math.hypot(...centre)));
  return Array.from({ length: COUNT }, (_, i) => direction(i * Math.PI * (3 - Math.sqrt(5)), Math.asin((2 * i + 1) / COUNT - 1)))
    .filter((way) => way[2] >= floor && !taken.some((viewpoint) => dot(way, viewpoint) > near));
}

/** The corners of a camera's picture, a short way in front of it. */
function pictureCorners({ centre, forward, right, down }) {
  const DEPTH = 0.45;
  return [[-1, -1], [1, -1], [1, 1], [-1, 1]].map(([x, y]) =>
    centre.map((value, axis) => value + DEPTH * (forward[axis] + x * right[axis] + y * down[axis])),
  );
}

const scenePoints = rowsOf(new Float32Array(block("points").buffer), 6);
const sceneCameras = rowsOf(new Float32Array(block("cameras").buffer), 13).map((row) => ({
  view: views[row[0]],
  centre: row.slice(1, 4),
  right: row.slice(4, 7),
  down: row.slice(7, 10),
  forward: row.slice(10, 13),
}));

function showScene() {
  byId("scene-section").hidden = sceneCameras.length === 0;
  if (sceneCameras.length === 0) return;
  const canvas = byId("scene");
  const unseen = unseenDirections();
  const without = views.length - sceneCameras.length;
  byId("scene-caption").textContent = [
    `${counted(sceneCameras.length, "camera")}; the picked view's is green.`,
    without > 0 && `${counted(without, "view")} without a measured camera are not shown.`,
    unseen.length > 0
      ? `Rings mark where photographs are missing: no camera is within ${UNSEEN_DEGREES}°.`
      : `Every direction above the ground has a camera within ${UNSEEN_DEGREES}°.`,
  ].filter(Boolean).join(" ");
  let side = [radians(picked.view.angle + 30), radians(25)];
  let project = null;

  const draw = () => {
    const pen = penFor(canvas);
    const [right, up, out] = axesFrom(...side);
    const scale = (Number(byId("scene-zoom").value) * Math.min(canvas.clientWidth, canvas.clientHeight)) / (2.3 * SCENE_RADIUS);
    project = (point) => [scale * dot(point, right), -scale * dot(point, up), dot(point, out)];
    for (const point of scenePoints.sort((a, b) => dot(a, out) - dot(b, out))) {
      const [x, y] = project(point);
      pen.fillStyle = `rgb(${point[3]} ${point[4]} ${point[5]})`;
      pen.fillRect(x - 1, y - 1, 2, 2);
    }
    for (const way of unseen) {
      const [x, y, depth] = project(way.map((value) => value * SCENE_RADIUS));
      pen.globalAlpha = depth > 0 ? 0.9 : 0.3;
      pen.beginPath();
      pen.arc(x, y, 3.5, 0, TURN);
      stroke(pen, COLOURS.missed, 1.2);
    }
    for (const camera of sceneCameras) {
      const [x, y, depth] = project(camera.centre);
      const current = camera.view === picked.view;
      pen.globalAlpha = current || depth > 0 ? 1 : 0.4;
      pen.beginPath();
      pictureCorners(camera).map(project).forEach(([across, down], i, corners) => {
        pen.moveTo(x, y);
        pen.lineTo(across, down);
        pen.lineTo(...corners[(i + 1) % 4].slice(0, 2));
      });
      stroke(pen, current ? COLOURS.picked : COLOURS.correct, current ? 2.5 : 1);
    }
  };
  const turn = ([azimuth, elevation], right, lower) => {
    side = [azimuth - right / 150, clamp(elevation + lower / 150, -TURN / 4, TURN / 4)];
    draw();
  };
  const pickNearest = ([x, y]) => {
    const distance = ([across, down]) => Math.hypot(across - x, down - y);
    pick({ view: best(sceneCameras, (camera) => distance(project(camera.centre))).view });
  };
  onDrag(canvas, () => turn.bind(null, side), pickNearest);
  onArrows(canvas, (right, down) => turn(side, right, down));
  byId("scene-zoom").oninput = draw;
  keepDrawn(canvas, ["view"], draw);
}
