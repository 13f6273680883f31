// Telling the player what has happened, and asking what to do.

const TOAST_MILLISECONDS = 6000;

/** Has a screen reader say something that the eye can see for itself. */
export function announce(text) {
  document.getElementById("announcer").textContent = text;
}

/** Shows a line of news for a few seconds, perhaps with an `action` such as `{ label: "Undo", run }`. */
export function toast(text, action) {
  const line = document.createElement("p");
  line.textContent = text;
  const box = showToast(line, action);
  setTimeout(() => box.remove(), TOAST_MILLISECONDS * (action ? 2 : 1));
}

/** Shows why the server refused something. */
export function showProblem(problem) {
  showUntilClosed(problem.html);
}

/** Shows some of the server's HTML, until it is closed or other news comes. */
export function showUntilClosed(html) {
  const news = document.createElement("div");
  news.className = "stack";
  news.innerHTML = html;
  showToast(news, { label: "Close", run: () => {} });
}

export function clearToast() {
  document.getElementById("toasts").replaceChildren();
}

function showToast(content, action) {
  const box = document.createElement("div");
  box.className = "toast";
  box.append(content);
  if (action) {
    const button = document.createElement("button");
    button.className = "small";
    button.textContent = action.label;
    button.addEventListener("click", () => {
      box.remove();
      action.run();
    });
    box.append(button);
  }
  document.getElementById("toasts").replaceChildren(box);
  return box;
}

/** Opens a dialog, and gives the value of the button that closes it. That is empty after Escape. */
export function choose(dialog) {
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => resolve(dialog.returnValue), { once: true });
  });
}
