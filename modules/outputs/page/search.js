// How the order was found: the local search's error by round.

function showSearchErrors() {
  const [canvas, values] = [byId("search-errors"), facts.searchErrors];
  byId("search-errors-section").hidden = values.length === 0;
  if (values.length === 0) return;
  const [LEFT, MARGIN, BOTTOM] = [56, 14, 38];
  const figure = (value) => value.toLocaleString("en", { maximumSignificantDigits: value < 1000 ? 3 : 6 });
  const top = Math.max(...values) || 1;
  const rounds = [...values.keys()];
  byId("search-errors-caption").textContent =
    `How far the model is from the matrix: ${figure(values[0])} at the start` +
    (values.length > 1 ? `, and ${figure(values.at(-1))} after ${counted(values.length - 1, "round")}.` : ".");
  keepDrawn(canvas, [], () => {
    const [pen, width, height] = [penFor(canvas), canvas.clientWidth, canvas.clientHeight];
    const x = (round) => LEFT + MARGIN + ((width - LEFT - 2 * MARGIN) * round) / Math.max(values.length - 1, 1);
    const y = (value) => height - BOTTOM - ((height - BOTTOM - MARGIN) * value) / top;
    pen.translate(-width / 2, -height / 2);
    Object.assign(pen, { font: "12px system-ui", fillStyle: COLOURS.soft, textAlign: "right", textBaseline: "middle" });
    pen.beginPath();
    for (const value of [0, top / 2, top]) {
      pen.fillText(figure(value), LEFT - 6, y(value));
      pen.moveTo(LEFT, y(value));
      pen.lineTo(width, y(value));
    }
    stroke(pen, COLOURS.line, 1);
    pen.textAlign = "center";
    for (const round of sample(rounds, 10)) pen.fillText(round, x(round), height - BOTTOM + 12);
    pen.fillText("round", (LEFT + width) / 2, height - 8);
    pen.beginPath();
    for (const round of rounds) pen.lineTo(x(round), y(values[round]));
    stroke(pen, COLOURS.picked, 2);
    pen.fillStyle = COLOURS.picked;
    for (const round of rounds) pen.fillRect(x(round) - 2.5, y(values[round]) - 2.5, 5, 5);
  });
}
