// The parameters of the page's address, which hold whatever a bookmark or a reload should bring back.

export function parameters() {
  return Object.fromEntries(new URLSearchParams(location.search));
}

/** Changes some parameters, and drops those that are empty. With `isAStep`, Back undoes the change. */
export function setParameters(changes, isAStep = false) {
  const address = new URL(location);
  for (const [name, value] of Object.entries(changes)) {
    if (value) address.searchParams.set(name, value);
    else address.searchParams.delete(name);
  }
  if (address.href === location.href) return;
  if (isAStep) history.pushState(null, "", address);
  else history.replaceState(null, "", address);
}
