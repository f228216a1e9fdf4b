/** A message that floats over the page for a moment, so that it moves nothing. */

const NOTICE_MS = 6000;

/** @param {string} message */
export function notify(message) {
  document.querySelector(".notice")?.remove();
  const notice = document.createElement("p");
  notice.className = "notice";
  notice.setAttribute("role", "alert");
  notice.textContent = message;
  document.body.append(notice);
  setTimeout(() => notice.remove(), NOTICE_MS);
}
