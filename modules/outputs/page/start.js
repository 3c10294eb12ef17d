// The page opens on the image that its address names, else on the worst flagged one, else on the first.

function viewInAddress() {
  const name = new URLSearchParams(location.hash.slice(1)).get("image");
  return views.find((view) => view.name === name);
}

/** The address follows the picked view, so that Back, a reload and a bookmark return to it. */
function keepAddress() {
  const PAUSE_MILLISECONDS = 400; // Browsers refuse more frequent changes.
  let [written, waiting] = [picked.view, false];
  const write = () => {
    waiting = written !== picked.view;
    if (!waiting) return;
    history.replaceState(null, "", addressOf((written = picked.view)));
    setTimeout(write, PAUSE_MILLISECONDS);
  };
  follow(["view"], () => waiting || write());
  window.onhashchange = () => pick({ view: viewInAddress() });
}

picked.view = viewInAddress() ?? worstViewsFirst.find((view) => view.check === "fail") ?? views[0];
// Of its worst errors, the one whose feature has the most patches to show.
picked.feature = best(picked.view?.errors.slice(0, 5) ?? [], ({ feature }) => -feature.seen.size)?.feature ?? features[0];

for (const node of document.querySelectorAll(".needs-views")) node.hidden = !picked.view;
for (const node of document.querySelectorAll(".needs-features")) node.hidden = !picked.view || !picked.feature;
showVerdict();
showTroubledImages();
showSearch();
showSearchErrors();
if (picked.view) {
  showSpin();
  showViewpoints();
  showScene();
  showSheet();
  showInspector();
  keepAddress();
}
if (picked.view && picked.feature) {
  showMatrices();
  showPatches();
  showLeadingErrors();
}
