// Putting the server's HTML into the page. Elements that stay are kept, and so are the focus and scrolling.

/** The fields that have been typed in since their value was last sent. New HTML leaves them be. */
const beingTyped = new WeakSet();
document.addEventListener("input", (event) => beingTyped.add(event.target), true);
document.addEventListener("change", (event) => beingTyped.delete(event.target), true);

/** Fills each region, given as its id with its new HTML. */
export function fillRegions(regions) {
  for (const [id, html] of Object.entries(regions)) fill(document.getElementById(id), html);
}

export function fill(element, html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  matchChildren(element, template.content);
}

function matchChildren(parent, model) {
  const wanted = [...model.childNodes];
  const wantedIds = new Set(wanted.map(idOf));
  for (const child of [...parent.children]) {
    if (idOf(child) && !wantedIds.has(idOf(child))) child.remove();
  }
  let next = parent.firstChild;
  for (const node of wanted) {
    const kept = counterpart(node, next);
    if (!kept) {
      parent.insertBefore(node, next);
      continue;
    }
    // Moving the kept element would take the focus from it, so what stands before it goes instead.
    while (next !== kept) next = removed(next);
    next = kept.nextSibling;
    match(kept, node);
  }
  while (next) next = removed(next);
}

/** The node that a new one stands for: a later one with its id, or else the next, if that is like it. */
function counterpart(node, next) {
  let candidate = next;
  while (idOf(node) && candidate && idOf(candidate) !== idOf(node)) candidate = candidate.nextSibling;
  const isAlike = candidate?.nodeName === node.nodeName && idOf(candidate) === idOf(node);
  return isAlike ? candidate : null;
}

function idOf(node) {
  return node.getAttribute?.("id") ?? "";
}

/** Removes a node, and gives the one after it. */
function removed(node) {
  const next = node.nextSibling;
  node.remove();
  return next;
}

function match(element, model) {
  if (element.nodeType !== Node.ELEMENT_NODE) {
    if (element.nodeValue !== model.nodeValue) element.nodeValue = model.nodeValue;
    return;
  }
  const { value, checked } = model;
  // It is the player who opens and closes these.
  if (element.matches("details, dialog")) model.toggleAttribute("open", element.open);
  for (const name of element.getAttributeNames()) {
    if (!model.hasAttribute(name)) element.removeAttribute(name);
  }
  for (const attribute of model.attributes) {
    if (element.getAttribute(attribute.name) !== attribute.value) {
      element.setAttribute(attribute.name, attribute.value);
    }
  }
  matchChildren(element, model);
  const isInUse = element === document.activeElement && beingTyped.has(element);
  if (element.matches("input, select, textarea") && !isInUse) {
    if (element.value !== value) element.value = value;
    if (element.matches("input")) element.checked = checked;
  }
}
