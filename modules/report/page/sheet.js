// The contact sheet: Figure 4 of the visibility paper.

function showSheet() {
  const someTrained = views.some((view) => view.training) && !views.every((view) => view.training);
  const tiles = views.map((view) =>
    tile(
      view,
      thumbnail(view),
      tag("angle", degrees(view.angle)),
      view.trueAngle !== undefined && tag("truth", `true ${degrees(view.trueAngle)}`),
      someTrained && view.training && tag("training", "★"),
      (view.flagged || view.duplicateOf >= 0) && tag("warning", view.flagged ? "flagged" : "repeat"),
    ),
  );
  for (const node of tiles) byId("sheet").append(node);
  byId("sheet-note").textContent = [
    `In the recovered order, with the estimated ${facts.onSphere ? "azimuth" : "angle"}.`,
    views.some((view) => view.trueAngle !== undefined) && "The truth may start elsewhere or run the other way.",
    someTrained && "★ marks the views that the model was built from.",
  ]
    .filter(Boolean)
    .join(" ");
  markPickedView((view) => tiles[view.rank]);
}
