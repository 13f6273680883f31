// A report or replay is a page of its own. Within the screen, its frame grows to hold all of it.

/** Fits each such frame that is in the element, once it has loaded. Call it whenever that has been filled. */
export function fitFrames(element) {
  const frames = [...element.querySelectorAll("iframe.own-page:not(.fitted)")];
  return Promise.all(frames.map((frame) => loaded(frame).then(() => fit(frame))));
}

async function loaded(frame) {
  if (frame.contentDocument?.querySelector("footer")) return;
  await new Promise((resolve) => frame.addEventListener("load", resolve, { once: true }));
}

function fit(frame) {
  const page = frame.contentDocument?.documentElement;
  if (!page) return;
  page.classList.add("embedded");
  // Its own viewport is as tall as it is itself, so a replay is told how tall the screen is.
  page.style.setProperty("--screen", `${innerHeight}px`);
  const grow = () => {
    if (page.offsetHeight) frame.style.height = `${Math.ceil(page.getBoundingClientRect().height)}px`;
  };
  new frame.contentWindow.ResizeObserver(() => requestAnimationFrame(grow)).observe(page);
  grow();
  frame.classList.add("fitted");
}

addEventListener("resize", () => {
  for (const frame of document.querySelectorAll("iframe.fitted")) {
    frame.contentDocument.documentElement.style.setProperty("--screen", `${innerHeight}px`);
  }
});
