// The verdict and its reasons, the images that need a look, and the search by name.

const VERDICT_WORDS = { reliable: "✓ Reliable", ambiguous: "? Ambiguous", failed: "✕ Failed" };

/** The view's name, which picks it and brings the panel `target` into sight. */
function nameLink(view, target) {
  const onclick = (event) => {
    event.preventDefault();
    pick({ view });
    byId(target).scrollIntoView({ block: "nearest" });
  };
  return element("a", { href: addressOf(view), onclick }, view.name);
}

function showVerdict() {
  const MOST_NAMED = 6;
  const checked = (check) => views.filter((view) => view.check === check).length;
  byId("title").textContent = `Vantage report · ${facts.title}`;
  // Images that were placed in a saved model are there to be passed or failed, so that is the headline.
  const [inspected, failures] = [facts.fromPlace, allViews.length - checked("pass")];
  const headline = inspected ? `${failures ? "FAIL" : "PASS"}: ${facts.title}` : `${facts.title}: ${facts.verdict}`;
  document.title = `${headline} · Vantage`;
  const outcome = failures ? `✕ ${failures} of ${allViews.length} failed` : `✓ ${allViews.length} passed`;
  byId("verdict").classList.add(inspected && failures ? "failed" : facts.verdict);
  byId("verdict-word").textContent = inspected ? outcome : VERDICT_WORDS[facts.verdict];
  byId("verdict-facts").textContent = joined(" · ", [
    inspected && `Placement ${facts.verdict}`,
    facts.layout,
    rowCount > 1 && counted(rowCount, "row"),
    !inspected && checked("pass") && `${checked("pass")} passed the check`,
    facts.truthDegrees !== undefined && `${facts.truthDegrees.toFixed(1)}° from the truth on average`,
  ]);
  for (const reason of facts.reasons) {
    // Pictures beside a mere remark would look accused.
    const named = reason.castsDoubt ? reason.views.map((rank) => allViews[rank]).filter((view) => views[view.rank]) : [];
    const figures = named
      .slice(0, MOST_NAMED)
      .map((view) => element("figure", {}, tile(view, thumbnail(view)), element("figcaption", {}, nameLink(view, "spin"))));
    byId("reasons").append(element("li", {}, element("span", {}, reason.text), ...figures));
  }
  byId("reasons").hidden = facts.reasons.length === 0;
}

function showTroubledImages() {
  const flagged = worstViewsFirst.filter((view) => view.check === "fail");
  const unchecked = views.filter((view) => view.check === "unchecked");
  const list = (id, title, members) => {
    byId(`${id}-section`).hidden = members.length === 0;
    byId(`${id}-title`).textContent = `${members.length.toLocaleString("en")} ${title}`;
    for (const view of members) {
      const placed = view.status === "placed";
      // An image that was left out is in no panel, so its name leads to the file.
      const name = placed ? nameLink(view, "inspector") : fileLink(view, view.name) || element("b", {}, view.name);
      const shown = placed ? tile(view, thumbnail(view)) : thumbnail(view);
      const text = element("span", {}, name, `: ${view.finding}`);
      view.entry = byId(id).appendChild(element("li", { tabIndex: -1 }, shown, text));
    }
  };
  list("flagged", "flagged", flagged);
  list("left-out", "left out", allViews.slice(views.length));
  list("unchecked", "could not be checked", unchecked);
  byId("unchecked-section").open = unchecked.length <= 4;
}

/** Typing goes to the best match, and Enter to the next. */
function showSearch() {
  const input = byId("search");
  let [matches, at] = [[], 0];
  const go = () => {
    const view = matches[at];
    const where = view && `${view.name}${view.status === "placed" ? "" : ", left out"}`;
    const others = matches.length > 1 ? ` (${at + 1} of ${matches.length}; Enter for the next)` : "";
    byId("search-note").textContent = view ? where + others : input.value.trim() && "No image has such a name.";
    document.querySelector("li.found")?.classList.remove("found");
    if (view?.status === "placed") {
      pick({ view });
      announce(["sought"]);
    } else if (view) {
      view.entry.classList.add("found");
      scrollWithin(view.entry.parentNode, view.entry);
    }
  };
  input.oninput = () => {
    const wanted = input.value.trim().normalize().toLowerCase();
    const plain = (view) => view.name.normalize().toLowerCase();
    matches = wanted ? allViews.filter((view) => plain(view).includes(wanted)) : [];
    matches.sort((a, b) => a.name.length - b.name.length || byName(a, b));
    at = 0;
    go();
  };
  input.onkeydown = ({ key }) => {
    if (key !== "Enter" || matches.length === 0) return;
    at = (at + 1) % matches.length;
    go();
  };
}
