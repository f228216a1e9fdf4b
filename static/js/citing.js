/** The controls of the reference on a paper's page. The styles are fetched only when needed. */

import { notify } from "./notice.js";
import { styleMenu } from "./cite/choice.js";
import { copyButton } from "./cite/copy.js";

/** @param {HTMLElement} reference */
export function addReferenceControls(reference) {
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
      notify("That citation style could not be loaded. Reload the page to try again.");
    }
  }

  const controls = document.createElement("div");
  controls.className = "cite-controls";
  controls.append(menu, copyButton(reference, "Copy reference"));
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
      .catch(() => notify("The export failed. Try again."));
  });
  return button;
}
