// The search box and the filters.

import { parameters } from "../shared/address.js";
import { form, go, main } from "./state.js";

const fields = [...form.querySelectorAll("[name]")];
const filters = fields.filter((field) => field.name !== "q");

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
  const opener = document.getElementById("show-filters");
  opener.addEventListener("click", () => {
    opener.ariaExpanded = String(form.classList.toggle("shows-filters"));
  });
  document.addEventListener("keydown", (event) => {
    if (event.key !== "/" || event.target.closest("input, select, dialog")) return;
    event.preventDefault();
    form.elements.q.focus();
    form.elements.q.select();
  });

  // Whatever was typed before this script ran is searched for too.
  const typedEarly = fields.filter((field) => field.matches("input") && field.value !== field.defaultValue);
  go(Object.fromEntries(typedEarly.map((field) => [field.name, field.value])), false);
  main.addEventListener("address", showFilters);
}

function showFilters() {
  const given = parameters();
  for (const field of fields) {
    const value = given[field.name] ?? "";
    if (field.value !== value) field.value = value;
  }
  for (const field of filters) field.classList.toggle("is-set", Boolean(field.value));
  const inUse = new Set(filters.filter((field) => field.value).map((field) => field.closest(".field")));
  Object.assign(document.getElementById("filter-count"), { textContent: inUse.size, hidden: !inUse.size });
  for (const button of form.querySelectorAll("[data-clear-filters]")) button.disabled = !inUse.size;
}
