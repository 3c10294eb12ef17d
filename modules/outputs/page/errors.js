// The surest wrong detections, each beside true sightings of its feature, and the features that are confused most.

function featureButton(feature, text, view) {
  const onclick = () => {
    pick({ feature, view });
    byId("patches").scrollIntoView({ block: "center" });
  };
  return element("button", { type: "button", onclick }, text);
}

function leadingError({ feature: column, view: rank, reason, nearest, sightings }) {
  const [feature, view] = [features[column], allViews[rank]];
  const { kind, score } = errorOf(feature, view);
  const tiles = [view, ...sightings.map((other) => allViews[other])].map((shown) => patch(feature, shown, 0.45));
  const words = [`${kind} in ${view.name}: ${reason}.`, nearest && `Nearest true sighting: ${nearest}.`];
  const text = `${joined(" ", words)} Probability ${score.toFixed(2)}.`;
  const caption = element("figcaption", { className: "note" }, featureButton(feature, feature.name, view), ` ${text}`);
  return element("figure", {}, element("div", { className: "tiles" }, ...tiles), caption);
}

function saveErrorSheet() {
  const [SIDE, LINE, MARGIN] = [200, 26, 8];
  const rows = [...byId("leading-errors").children];
  const sheet = element("canvas", { width: 5 * SIDE, height: rows.length * (SIDE + LINE) });
  const pen = sheet.getContext("2d");
  pen.fillStyle = "#fff";
  pen.fillRect(0, 0, sheet.width, sheet.height);
  Object.assign(pen, { fillStyle: "#000", font: "13px sans-serif" });
  rows.forEach((row, i) => {
    const top = i * (SIDE + LINE);
    row.querySelectorAll("canvas").forEach((canvas, k) => pen.drawImage(canvas, MARGIN + k * (SIDE + 2), top, SIDE, SIDE));
    pen.fillText(row.lastChild.textContent, MARGIN, top + SIDE + LINE - 10, sheet.width - 2 * MARGIN);
  });
  element("a", { href: sheet.toDataURL(), download: "errors.png" }).click();
}

function showLeadingErrors() {
  byId("errors-section").hidden = !facts.leadingErrors.length;
  byId("errors-note").textContent = `${counted(facts.wrongDetections, "detection")} of ${facts.allDetections.toLocaleString("en")} cannot be right.`;
  byId("leading-errors").replaceChildren(...facts.leadingErrors.map(leadingError));
  const confused = facts.confused.map(([column, wrong]) => featureButton(features[column], `${features[column].name} (${wrong})`));
  byId("confused").replaceChildren(...(confused.length ? ["Confused most often:", ...confused] : []));
  byId("save-errors").onclick = saveErrorSheet;
}
