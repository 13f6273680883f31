// The dialogs that explain a special and that save the roster.

function explainSpecial(button) {
  const codes = button.dataset.codes.split(" ").filter(Boolean);
  byId("special-title").textContent = button.textContent;
  for (const meaning of all("[data-code]")) meaning.hidden = !codes.includes(meaning.dataset.code);
  byId("unknown-special").hidden = codes.length > 0;
  byId("special-dialog").showModal();
}

function showRoster() {
  byId("roster-text").value = rosterText(record.marks, byId("cool-down").checked);
  byId("save-status").textContent = "";
}

function downloadRoster() {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([byId("roster-text").value], { type: "application/yaml" }));
  link.download = force.file;
  link.click();
  byId("save-status").textContent = `Look for “${force.file}” among your downloads.`;
}

async function copyRoster() {
  const text = byId("roster-text");
  text.select();
  try {
    await navigator.clipboard.writeText(text.value);
    byId("save-status").textContent = "Copied.";
  } catch {
    byId("save-status").textContent = "This browser does not let the page copy. The text is selected for you to copy.";
  }
}

for (const button of all("[data-codes]")) button.addEventListener("click", () => explainSpecial(button));
byId("save").addEventListener("click", () => {
  showRoster();
  byId("save-dialog").showModal();
});
byId("cool-down").addEventListener("change", showRoster);
byId("download").addEventListener("click", downloadRoster);
byId("copy").addEventListener("click", copyRoster);
