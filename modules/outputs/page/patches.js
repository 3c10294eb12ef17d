// One feature's patch in every view: Figure 5 of the visibility paper.

/** `span` is the patch's side as a share of the preview's width. */
function patch(feature, view, span) {
  const SIDE = 160 * Math.ceil(devicePixelRatio);
  const [kind, spot] = [outcome(feature, view), spotOf(feature, view)];
  const canvas = element("canvas", { width: SIDE, height: SIDE });
  const draw = () => {
    const image = picture(view, draw);
    if (!image || !spot) return;
    const pen = canvas.getContext("2d");
    const [width, height] = [SIDE / span, (SIDE / span) * (view.box[3] / view.box[2])];
    pen.clearRect(0, 0, SIDE, SIDE);
    pen.imageSmoothingQuality = "high";
    pen.translate(SIDE / 2, SIDE / 2);
    pen.rotate(radians(-view.roll));
    pen.drawImage(image, -spot.x * width, -spot.y * height, width, height);
    pen.resetTransform();
    pen.scale(SIDE / 120, SIDE / 120);
    drawMark(pen, kind, 60, 60, isWrong(kind) ? 7 : 12);
    pen.resetTransform();
  };
  draw();
  const node = tile(view, canvas, tag("kind", `${degrees(view.angle)} ${kind}`));
  node.classList.add(kind);
  const [left, top, width, height] = view.box;
  if (spot) node.title += ` · ${kind} at ${(left + spot.x * width).toFixed(0)}, ${(top + spot.y * height).toFixed(0)}`;
  return node;
}

function showPatches() {
  const MOST_OF_A_KIND = 120;
  const choice = byId("feature-choice");
  const named = new Map(features.map((feature) => [feature.name, feature]));
  const worstFirst = [...new Set([...errors.map((error) => error.feature), ...features])];
  let tiles = new Map();
  const markTile = markPickedView((view) => tiles.get(view));

  follow(["feature"], () => {
    const { feature } = picked;
    const kinds = ["correct", ...ERROR_KINDS];
    const groups = kinds.map((kind) => views.filter((view) => outcome(feature, view) === kind));
    const shown = groups.flatMap((group) => sample(group, MOST_OF_A_KIND));
    // On a ring, start opposite the arc, so that it is not cut in two.
    const wraps = facts.closed && !facts.onSphere;
    const start = wraps ? best(views, (view) => dot(view.viewpoint, feature.normal)).rank : 0;
    const place = (view) => (view.rank - start + views.length) % views.length;
    shown.sort((a, b) => place(a) - place(b));
    const sizes = [...feature.seen.values()].map((spot) => spot.size).sort((a, b) => a - b);
    const span = clamp(5 * (sizes[sizes.length >> 1] ?? 0), 0.25, 0.8);
    tiles = new Map(shown.map((view) => [view, patch(feature, view, span)]));
    byId("patches").replaceChildren(...tiles.values());

    const involved = groups.flat().length;
    byId("patches-caption").textContent =
      `${feature.name}: ${kinds.map((kind, i) => `${groups[i].length} ${kind}`).join(", ")}` +
      `${shown.length < involved ? ` (${shown.length} shown)` : ""}; ` +
      `rightly absent from ${counted(views.length - involved, "view")}.`;
    choice.value = feature.name;
    choice.setCustomValidity("");
    markTile();
  });
  choice.oninput = () => {
    const feature = named.get(choice.value.trim());
    choice.setCustomValidity(feature ? "" : "This page has no feature of that name.");
    pick({ feature });
  };
  choice.onchange = () => choice.reportValidity();
  byId("next-feature").onclick = () => {
    const feature = worstFirst[(worstFirst.indexOf(picked.feature) + 1) % worstFirst.length];
    pick({ feature, view: feature.errors.keys().next().value });
  };
}
