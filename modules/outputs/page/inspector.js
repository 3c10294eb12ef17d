// One image with its defects, its errors or its keypoints drawn on it, beside its nearest reference view.

function errorRow(error) {
  const button = element("button", { type: "button", onclick: () => pick({ feature: error.feature }) }, error.feature.name);
  const kind = element("span", { className: `key ${error.kind}` }, error.kind);
  const cells = [button, kind, error.x.toFixed(0), error.y.toFixed(0), error.score.toFixed(2)];
  return element("tr", {}, ...cells.map((cell) => element("td", {}, cell)));
}

const wordsIn = (view) => features.filter((feature) => feature.seen.has(view));

function drawKeypoints(pen, view, placeOf, width) {
  const circles = (spots, colour) => {
    pen.beginPath();
    for (const spot of spots) {
      const [[x, y], radius] = [placeOf(spot), (spot.size * width) / 2];
      pen.moveTo(x + radius, y);
      pen.arc(x, y, radius, 0, TURN);
    }
    stroke(pen, "#000a", 3);
    stroke(pen, colour, 1.3);
  };
  circles(keypointsOf(view), "#fff");
  circles(wordsIn(view).map((feature) => feature.seen.get(view)), "#2fe0a8");
}

function drawOutlines(pen, view, placeOf) {
  for (const outline of view.outlines) {
    pen.beginPath();
    for (const [x, y] of outline) pen.lineTo(...placeOf(spotAt(view, x, y)));
    pen.closePath();
    pen.lineJoin = "round";
    stroke(pen, "#000c", 6);
    stroke(pen, COLOURS.flag, 3);
  }
}

function showFinding(view) {
  const words = { pass: "✓ Pass", fail: "✕ Fail", unchecked: "? Unchecked" };
  const score = view.check === "unchecked" ? "" : ` (error score ${view.errorScore.toFixed(2)})`;
  const outcome = element("b", { className: `outcome ${view.check}` }, words[view.check]);
  const link = fileLink(view, "Open the file as it is now");
  byId("finding").replaceChildren(outcome, ` ${view.name}: ${view.finding}${score}. `, link || "");
  const reference = references.get(view.reference);
  byId("reference").hidden = !reference;
  if (!reference) return;
  const own = reference.status === "placed";
  const name = own ? nameLink(reference, "inspector") : reference.name;
  byId("reference").replaceChildren(
    own ? tile(reference, thumbnail(reference)) : thumbnail(reference),
    element("figcaption", {}, "Nearest reference view: ", name),
  );
}

function showInspector() {
  const [canvas, choice, count, keypoints] = ["marked", "image-choice", "error-count", "keypoints"].map(byId);
  const worst = () => picked.view.errors.slice(0, Math.max(count.valueAsNumber || 0, 0));
  const size = () => fitted(picked.view, canvas.clientWidth, canvas.clientHeight);
  const placeOf = (spot) => [(spot.x - 0.5) * size()[0], (spot.y - 0.5) * size()[1]];
  const spotHere = (feature) => feature && spotOf(feature, picked.view);

  const draw = () => {
    const image = picture(picked.view, draw);
    if (!image) return;
    const [pen, [width, height]] = [penFor(canvas), size()];
    pen.drawImage(image, -width / 2, -height / 2, width, height);
    if (keypoints.checked) drawKeypoints(pen, picked.view, placeOf, width);
    for (const error of keypoints.checked ? [] : worst().reverse()) {
      // Sizes compare across images, so everyday noise stays small.
      drawMark(pen, error.kind, ...placeOf(error.spot), 3 + 5 * clamp(error.score, 0, 1));
    }
    drawOutlines(pen, picked.view, placeOf);
    const current = spotHere(picked.feature);
    if (current) {
      const [x, y] = placeOf(current);
      pen.beginPath();
      pen.rect(x - 13, y - 13, 26, 26);
      stroke(pen, "#fff", 4);
      stroke(pen, COLOURS.picked, 2);
    }
  };
  const markRow = () => {
    const rows = byId("error-rows").children;
    worst().forEach((error, i) => rows[i].setAttribute("aria-current", error.feature === picked.feature));
  };
  const list = () => {
    const { view } = picked;
    choice.value = view.rank;
    showFinding(view);
    byId("error-rows").replaceChildren(...worst().map(errorRow));
    const sampled = features.length < facts.allFeatures && "The page has a sample of the features; the tables have all.";
    const legend = keypoints.checked
      ? `${counted(view.allKeypoints, "keypoint")}; the green ones detect a word of the vocabulary. Click one.`
      : "A yellow line bounds a defect. ✕ a wrong detection, ○ a miss; a larger mark is surer.";
    byId("marked-caption").textContent = joined(" ", [legend, sampled]);
    markRow();
  };

  for (const view of worstViewsFirst) {
    const score = `${view.errorScore.toFixed(2)}${view.check === "fail" ? " flagged" : ""}`;
    choice.append(element("option", { value: view.rank }, `${view.check === "unchecked" ? view.check : score} · ${view.name}`));
  }
  choice.onchange = () => pick({ view: views[choice.value] });
  count.oninput = keypoints.onchange = () => announce(["marks"]);
  canvas.onclick = (event) => {
    const [x, y] = pointerAt(event);
    const distance = ([across, down]) => Math.hypot(across - x, down - y);
    const marked = keypoints.checked ? wordsIn(picked.view) : worst().map((error) => error.feature);
    pick({ feature: best(marked, (feature) => distance(placeOf(spotHere(feature)))) });
  };
  follow(["view", "marks"], list);
  follow(["feature"], markRow);
  keepDrawn(canvas, ["view", "feature", "marks"], draw);
}
