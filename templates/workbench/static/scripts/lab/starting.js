// The form that starts a design, in lab/starting.html.

import { setChoice } from "../shared/chooser.js";
import { sendInPlace } from "../shared/forms.js";

const form = document.getElementById("start-design");
const original = document.getElementById("original");

function showTheChoice() {
  const isACopy = !form.elements.kind.value;
  original.hidden = !isACopy;
  original.querySelector("[role=combobox]").required = isACopy;
  if (!isACopy) setChoice(form.elements.input, "");
}

form.addEventListener("change", showTheChoice);
showTheChoice();
sendInPlace(form, ({ address }) => location.assign(address));
