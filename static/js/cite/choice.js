/** The citation style that the reader chose, which every catalog on this host follows. */

const STYLE_KEY = "papershelf-citation-style";
const LABELS = { apa: "APA", ieee: "IEEE", vancouver: "Vancouver", chicago: "Chicago" };

/** Where storage is blocked, a choice lasts as long as the page. */
let chosen = "";

/** Empty if the reader has made no choice. */
export function chosenStyle() {
  try {
    const stored = chosen || (localStorage.getItem(STYLE_KEY) ?? "");
    return Object.hasOwn(LABELS, stored) ? stored : "";
  } catch {
    return "";
  }
}

/** @param {string} usual the site's own style */
export function styleMenu(usual) {
  const menu = document.createElement("select");
  menu.className = "button";
  menu.setAttribute("aria-label", _("Citation style"));
  menu.append(...Object.entries(LABELS).map(([name, label]) => new Option(label, name)));
  menu.value = chosenStyle() || usual;
  menu.addEventListener("change", () => {
    try {
      localStorage.setItem(STYLE_KEY, menu.value);
    } catch {
      chosen = menu.value;
    }
  });
  return menu;
}
