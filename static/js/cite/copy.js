/** The buttons that copy a reference or a BibTeX entry. */

/**
 * A word processor takes the italics of a reference, and an editor its plain text.
 * @param {Element} block
 * @param {string} name
 */
export function copyButton(block, name = _("Copy")) {
  const button = document.createElement("button");
  button.type = "button";
  button.className = "button copy";
  button.textContent = name;
  button.setAttribute("aria-live", "polite");
  button.addEventListener("click", async () => {
    const plain = { "text/plain": new Blob([block.textContent ?? ""], { type: "text/plain" }) };
    const rich = { ...plain, "text/html": new Blob([block.innerHTML], { type: "text/html" }) };
    try {
      await navigator.clipboard.write([new ClipboardItem(block.matches("pre") ? plain : rich)]);
      button.textContent = _("Copied");
    } catch {
      // There is no clipboard on plain HTTP, but the reader can copy a selection.
      getSelection()?.selectAllChildren(block);
      button.textContent = _("Selected");
    }
  });
  button.addEventListener("blur", () => button.textContent = name);
  return button;
}
