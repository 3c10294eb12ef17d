// The result, as src/report/page_data.h lays it out, and the view and feature that all panels have picked.

function block(name) {
  const text = atob(document.getElementById(`data-${name}`).textContent);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return bytes;
}

const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
const clamp = (value, least, most) => Math.min(Math.max(value, least), most);
const radians = (degrees) => (degrees * Math.PI) / 180;
const TURN = 2 * Math.PI;
const ERROR_KINDS = ["spurious", "misplaced", "missed"];

/** The item with the lowest cost. */
function best(items, cost) {
  let [winner, lowest] = [undefined, Infinity];
  for (const item of items) {
    const value = cost(item);
    if (value < lowest) [winner, lowest] = [item, value];
  }
  return winner;
}

/** At most `count` items, evenly spread. */
function sample(items, count) {
  if (items.length <= count) return items;
  return Array.from({ length: count }, (_, i) => items[Math.floor((i * items.length) / count)]);
}

const joined = (separator, parts) => parts.filter(Boolean).join(separator);
const byName = (a, b) => (a.name > b.name) - (a.name < b.name);

/** The views and then the reference views, each with the address of its preview. */
function readPictured() {
  const previews = block("previews");
  let [start, firstKeypoint] = [0, 0];
  return [...facts.views, ...facts.references].map((view, rank) => {
    const jpeg = previews.subarray(start, (start += view.previewBytes));
    const url = jpeg.length ? URL.createObjectURL(new Blob([jpeg], { type: "image/jpeg" })) : null;
    return { ...view, rank, url, errors: [], keypointRows: [firstKeypoint, (firstKeypoint += view.keypoints ?? 0)] };
  });
}

/** A spot is x, y and perhaps a size, as shares of a view's preview. */
const spotIn = (values, at) => ({ x: values[at] / 65535, y: values[at + 1] / 65535, size: values[at + 2] / 65535 });
const spotAt = ({ box: [left, top, width, height] }, x, y) => ({ x: (x - left) / width, y: (y - top) / height });

const errorOf = (feature, view) => feature.errors.get(view);
/** Where the feature was seen or expected in the view, if at all. */
const spotOf = (feature, view) => feature.seen.get(view) ?? errorOf(feature, view)?.spot;

const keypointValues = new Uint16Array(block("keypoints").buffer);
const keypointsOf = ({ keypointRows: [first, end] }) =>
  Array.from({ length: end - first }, (_, i) => spotIn(keypointValues, 3 * (first + i)));

/** A feature's `seen` maps a view to its spot there. */
function readFeatures() {
  const halfspaces = new Float64Array(block("halfspaces").buffer);
  const counts = new Uint32Array(block("detections").buffer);
  const rows = new Uint16Array(block("seen").buffer);
  let at = 0;
  return facts.featureNames.map((name, i) => {
    const seen = new Map();
    for (const end = at + 4 * counts[i]; at < end; at += 4) seen.set(allViews[rows[at]], spotIn(rows, at + 1));
    return { name, normal: halfspaces.subarray(4 * i, 4 * i + 3), threshold: halfspaces[4 * i + 3], seen, errors: new Map() };
  });
}

/** By falling score; each is also filed under its view and its feature. */
function readErrors() {
  const rows = new Float32Array(block("errors").buffer);
  return Array.from({ length: rows.length / 6 }, (_, i) => {
    const [rank, column, kind, x, y, score] = rows.subarray(6 * i, 6 * i + 6);
    const [view, feature] = [allViews[rank], features[column]];
    const error = { view, feature, kind: ERROR_KINDS[kind], x, y, spot: spotAt(view, x, y), score };
    view.errors.push(error);
    feature.errors.set(view, error);
    return error;
  });
}

const facts = JSON.parse(new TextDecoder().decode(block("facts")));
const pictured = readPictured();
const allViews = pictured.slice(0, facts.views.length);
const views = allViews.filter((view) => view.status === "placed");
/** By name. A saved model's views come last, and so count before images that only share their names. */
const references = new Map(pictured.map((view) => [view.name, view]));
const rowCount = 1 + views.reduce((most, view) => Math.max(most, view.row), 0);
/** An image that could not be checked is worse than any that passed. */
const worstViewsFirst = (() => {
  const badness = (view) => (view.check === "unchecked" ? 0.9999 : view.errorScore);
  return [...views].sort((a, b) => badness(b) - badness(a));
})();
const features = readFeatures();
const errors = readErrors();

const isVisible = (feature, view) => dot(view.viewpoint, feature.normal) > feature.threshold;

/** "correct", the kind of error, or null where the feature is rightly absent. */
const outcome = (feature, view) => errorOf(feature, view)?.kind ?? (feature.seen.has(view) ? "correct" : null);

/** The features by azimuth, or on the sphere by the rank of the view that faces them, which makes the matrix a band. */
const featuresInOrder = (() => {
  const anchors = sample(views, 360);
  const facing = (feature) => best(anchors, (view) => -dot(view.viewpoint, feature.normal))?.rank;
  const azimuth = ({ normal }) => (Math.atan2(normal[1], normal[0]) + 2 * TURN - radians(views[0]?.angle)) % TURN;
  const keyed = features.map((feature) => ({ feature, key: (facts.onSphere ? facing : azimuth)(feature) }));
  return keyed.sort((a, b) => a.key - b.key).map(({ feature }) => feature);
})();

const picked = { view: null, feature: null };
const listeners = [];

/** Calls `listener` now and on each of these events: a key of `picked` that has changed, or one that is announced. */
function follow(events, listener) {
  listeners.push({ events, listener });
  listener();
}

function announce(happened, detail) {
  for (const { events, listener } of listeners) if (events.some((event) => happened.includes(event))) listener(detail);
}

function pick(choice) {
  const changed = Object.keys(choice).filter((key) => choice[key] && choice[key] !== picked[key]);
  for (const key of changed) picked[key] = choice[key];
  announce(changed);
}
