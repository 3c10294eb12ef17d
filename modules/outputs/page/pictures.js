// The views' pictures. Only those that the page holds are drawn: a script may not read a file from disk, so it cannot
// tell whether that is still the picture that was checked.

const originalsStyle = getComputedStyle(document.documentElement).getPropertyValue("--originals");
const originalsFolder = location.protocol === "file:" && originalsStyle.match(/"(.*)"/)?.[1];

/** A link to the view's file, if originals.css leads to it. */
const fileLink = (view, text) => originalsFolder && view.file && element("a", { href: originalsFolder + view.file }, text);

/** The view's picture if it is decoded; otherwise null, and `whenReady` is called once it is. */
function picture(view, whenReady) {
  if (!view.url) return null;
  view.image ??= element("img", { src: view.url });
  if (view.image.complete) return view.image;
  view.image.addEventListener("load", whenReady, { once: true });
  return null;
}

function thumbnail(view) {
  if (!view.url) return null;
  const image = element("img", { loading: "lazy", alt: "", draggable: false, src: view.url });
  if (view.status === "placed") image.style.rotate = `${-view.roll}deg`;
  return image;
}

/** The largest size at which the view's picture, turned by `roll` degrees, fits a box. */
function fitted(view, width, height, roll = 0) {
  const [, , across, down] = view.box;
  if (Math.abs(Math.sin(radians(roll))) > Math.SQRT1_2) [width, height] = [height, width];
  const scale = Math.min(width / across, height / down);
  return [across * scale, down * scale];
}

/** Draws the view upright around the pen's origin. */
function drawUpright(pen, view, width, height, whenReady) {
  const image = picture(view, whenReady);
  if (!image) return;
  const [across, down] = fitted(view, width, height, view.roll);
  pen.save();
  pen.rotate(radians(-view.roll));
  pen.drawImage(image, -across / 2, -down / 2, across, down);
  pen.restore();
}
