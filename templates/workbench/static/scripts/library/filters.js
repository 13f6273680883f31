// The search box and the filters.

import { parameters } from "../shared/address.js";
import { form, go, main } from "./state.js";

const fields = [...form.querySelectorAll("[name]")];
const filters = fields.filter((field) => field.name !== "q");
const furtherFilters = filters.filter((field) => field.closest("#more-filters"));

export function workFilters() {
  // Back undoes all that was typed in a field at one go.
  let beingTyped = null;
  form.addEventListener("input", ({ target }) => {
    const isAStep = target !== beingTyped;
    beingTyped = target.matches("input") ? target : null;
    go({ [target.name]: target.value }, isAStep);
  });
  const endTyping = () => {
    beingTyped = null;
  };
  form.addEventListener("focusout", endTyping);
  addEventListener("popstate", endTyping);
  form.addEventListener("submit", (event) => event.preventDefault());

  main.addEventListener("click", ({ target }) => {
    if (!target.closest("[data-clear-filters]")) return;
    go(Object.fromEntries(filters.map((field) => [field.name, ""])));
    form.elements.q.focus();
  });
  workOpener("show-filters", "shows-filters");
  workOpener(
    "show-more-filters",
    "shows-more",
    furtherFilters.some((field) => field.value),
  );
  document.addEventListener("keydown", (event) => {
    // The page opens with the focus in the empty search box, where a slash is still meant as the key.
    const isTyping =
      event.target === form.elements.q ? event.target.value : event.target.closest("input, select, dialog");
    if (event.key !== "/" || isTyping) return;
    event.preventDefault();
    form.elements.q.focus();
    form.elements.q.select();
  });

  // Whatever was typed before this script ran is searched for too.
  const typedEarly = fields.filter((field) => field.matches("input") && field.value !== field.defaultValue);
  go(Object.fromEntries(typedEarly.map((field) => [field.name, field.value])), false);
  main.addEventListener("address", showFilters);
}

/** A button that shows and hides some filters, by a class of the form. */
function workOpener(id, className, isOpen = false) {
  const opener = document.getElementById(id);
  opener.ariaExpanded = String(form.classList.toggle(className, isOpen));
  opener.addEventListener("click", () => {
    opener.ariaExpanded = String(form.classList.toggle(className));
  });
}

/** Shows on a badge how many of some filters are in use. The two ends of a range are one. */
function showCount(id, among) {
  const inUse = new Set(among.filter((field) => field.value).map((field) => field.closest(".field")));
  Object.assign(document.getElementById(id), { textContent: inUse.size, hidden: !inUse.size });
}

function showFilters() {
  const given = parameters();
  for (const field of fields) {
    const value = given[field.name] ?? "";
    if (field.value !== value) field.value = value;
  }
  for (const field of filters) field.classList.toggle("is-set", Boolean(field.value));
  showCount("filter-count", filters);
  showCount("more-filter-count", furtherFilters);
  const isFiltered = filters.some((field) => field.value);
  for (const button of form.querySelectorAll("[data-clear-filters]")) button.disabled = !isFiltered;
}
