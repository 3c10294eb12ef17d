// The visibility matrix: as it was before any order was known, and in order, coloured where the model disagrees.

/** One pixel per entry. */
function matrixPicture(rows, columns, kindOf) {
  const canvas = element("canvas", { width: columns.length, height: rows.length });
  const pixels = new ImageData(columns.length, rows.length);
  const channels = (kind) => [...COLOURS[kind].match(/\w\w/g).map((hex) => parseInt(hex, 16)), 255];
  const inks = Object.fromEntries(["correct", ...ERROR_KINDS].map((kind) => [kind, channels(kind)]));
  columns.forEach((feature, x) => {
    rows.forEach((view, y) => {
      const kind = kindOf(feature, view);
      if (kind) pixels.data.set(inks[kind], 4 * (y * columns.length + x));
    });
  });
  canvas.getContext("2d").putImageData(pixels, 0, 0);
  return canvas;
}

/** A sample of `count` items, in which `wanted` takes the place of the nearest if it would be passed over. */
function sampleWith(items, count, wanted) {
  const some = [...sample(items, count)];
  if (!some.includes(wanted)) some[Math.floor((items.indexOf(wanted) * some.length) / items.length)] = wanted;
  return some;
}

function showMatrix(id, allRows, allColumns, kindOf, usualHeight) {
  const [ZOOMED_COLUMN, WIDEST, TALLEST] = [4, 16000, 480];
  const [canvas, zoom] = [byId(id), byId("matrix-zoom")];
  const frame = canvas.parentNode;
  const rowCount = Math.min(allRows.length, TALLEST);
  const rowHeight = clamp(Math.floor(usualHeight / rowCount), 1, 12);
  let [rows, columns, entries] = [[], [], null];

  const shown = (some, all, noun) => (some < all ? `${some.toLocaleString("en")} of ` : "") + counted(all, noun);
  const summarise = () => {
    const parts = [shown(rows.length, views.length, "view"), shown(columns.length, facts.allFeatures, "feature")];
    byId("matrix-caption").textContent = `Showing ${parts.join(" and ")}; ${picked.feature.name} is outlined.`;
  };
  const columnSpan = () => {
    const width = canvas.width / columns.length;
    return [Math.round(columns.indexOf(picked.feature) * width), Math.round(width)];
  };
  const draw = () => {
    const pen = canvas.getContext("2d");
    if (!entries || !columns.includes(picked.feature)) {
      rows = sampleWith(allRows, rowCount, picked.view);
      columns = sampleWith(allColumns, canvas.width, picked.feature);
      entries = matrixPicture(rows, columns, kindOf);
    }
    // Only the one row changes, so that a spin of thousands of views stays quick.
    if (!rows.includes(picked.view)) {
      const row = Math.floor((allRows.indexOf(picked.view) * rows.length) / allRows.length);
      rows[row] = picked.view;
      entries.getContext("2d").clearRect(0, row, columns.length, 1);
      entries.getContext("2d").drawImage(matrixPicture([picked.view], columns, kindOf), 0, row);
    }
    pen.imageSmoothingEnabled = false;
    pen.clearRect(0, 0, canvas.width, canvas.height);
    pen.drawImage(entries, 0, 0, canvas.width, canvas.height);
    const [left, width] = columnSpan();
    pen.beginPath();
    pen.rect(-2, rows.indexOf(picked.view) * rowHeight - 0.5, canvas.width + 4, rowHeight + 1);
    pen.rect(left - 0.5, -2, width + 1, canvas.height + 4);
    stroke(pen, COLOURS.picked, 1);
  };
  const revealColumn = () => {
    const [left, width] = columnSpan();
    const inSight = left >= frame.scrollLeft && left + width <= frame.scrollLeft + frame.clientWidth;
    if (!inSight) frame.scrollLeft = left - frame.clientWidth / 2;
    summarise();
  };
  const layOut = () => {
    canvas.width = Math.max(frame.clientWidth, zoom.checked ? Math.min(features.length * ZOOMED_COLUMN, WIDEST) : 1);
    [canvas.height, entries] = [rowCount * rowHeight, null];
    draw();
    revealColumn();
  };
  const entryAt = ({ offsetX, offsetY }) => ({
    view: rows[clamp(Math.floor(offsetY / rowHeight), 0, rows.length - 1)],
    feature: columns[clamp(Math.floor((offsetX * columns.length) / canvas.width), 0, columns.length - 1)],
  });
  const name = (event) => {
    const { view, feature } = entryAt(event);
    byId("matrix-caption").textContent = `${feature.name} in ${view.name}: ${outcome(feature, view) ?? "not visible"}`;
  };
  canvas.onclick = (event) => {
    pick(entryAt(event));
    name(event);
  };
  canvas.onmousemove = name;
  canvas.onmouseleave = summarise;
  zoom.addEventListener("change", layOut);
  keepDrawn(frame, [], layOut);
  follow(["view", "feature"], draw);
  follow(["feature"], revealColumn);
}

function showMatrices() {
  showMatrix("matrix-before", [...views].sort(byName), features, (feature, view) => feature.seen.has(view) && "correct", 150);
  showMatrix("matrix", views, featuresInOrder, outcome, 290);
}
