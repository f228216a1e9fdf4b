/** The controls that only a paper's page has. The citation styles are fetched when needed. */

import { notify } from "./notice.js";
import { styleMenu } from "./cite/choice.js";
import { copyButton } from "./cite/copy.js";

/** @param {HTMLElement} reference */
function addReferenceControls(reference) {
  const id = reference.closest("[data-id]")?.getAttribute("data-id") ?? "";
  const menu = styleMenu(reference.dataset.style ?? "");

  async function restyle() {
    const style = menu.value;
    if (style === reference.dataset.style) return;
    try {
      const { fetchReference } = await import("./shelf/export.js");
      const html = await fetchReference(id, style);
      if (style !== menu.value) return;
      reference.innerHTML = html;
      reference.dataset.style = style;
    } catch {
      menu.value = reference.dataset.style ?? "";
      notify(_("That citation style could not be loaded. Reload the page to try again."));
    }
  }

  const controls = document.createElement("div");
  controls.className = "cite-controls";
  controls.append(menu, copyButton(reference, _("Copy reference")));
  // The pages of a large site have no room for BibTeX.
  if (!document.querySelector("pre.bibtex")) controls.prepend(bibtexButton(id));
  reference.before(controls);
  menu.addEventListener("change", restyle);
  restyle();
}

/** @param {string} id */
function bibtexButton(id) {
  const button = document.createElement("button");
  button.type = "button";
  button.className = "button";
  button.textContent = "BibTeX";
  button.addEventListener("click", () => {
    import("./shelf/export.js").then(({ exportPapers }) => exportPapers([id], "bibtex"))
      .catch(() => notify(_("The export failed. Try again.")));
  });
  return button;
}

/** @param {Element} slot */
function offerCalendar(slot) {
  const id = slot.closest("[data-id]")?.getAttribute("data-id") ?? "";
  const button = Object.assign(document.createElement("button"), { className: "button" });
  button.textContent = _("Add to calendar");
  button.addEventListener("click", async () => {
    const { downloadEvents, uidOf } = await import("./programme/calendar.js");
    downloadEvents(id, [uidOf(id, slot.getAttribute("data-slot") ?? "")]);
  });
  slot.append(button);
}

for (const block of document.querySelectorAll(".copyable")) block.before(copyButton(block));
for (const reference of document.querySelectorAll("p.reference")) {
  addReferenceControls(/** @type {HTMLElement} */ (reference));
}
document.querySelectorAll("[data-slot]").forEach(offerCalendar);
