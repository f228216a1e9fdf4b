/** Reloads the previewed page when it changes. A reload keeps the scroll position. */

const question = new URL(import.meta.url);
question.pathname = question.pathname.replace("reload.js", "changed");

let waiting = new AbortController();

/** @param {AbortSignal} signal */
async function waitForChange(signal) {
  while (!signal.aborted) {
    try {
      const prefix = await (await fetch(question, { signal })).json();
      if (prefix) return reloadUnder(prefix);
    } catch {
      // The preview has stopped, and may start again.
      await new Promise((resolve) => setTimeout(resolve, 1000));
    }
  }
}

/** The path of `base_url` may have changed. @param {string} prefix */
function reloadUnder(prefix) {
  const old = new URL(question.searchParams.get("prefix") ?? "/", location.href).pathname;
  const url = new URL(location.href);
  if (url.pathname.startsWith(old)) url.pathname = prefix + url.pathname.slice(old.length);
  if (url.href === location.href) location.reload();
  else location.replace(url);
}

/** The box of warnings stays as the owner left it. Errors always show. */
function keepWarningsBox() {
  const box = document.querySelector("#papershelf-problems.warnings");
  if (!(box instanceof HTMLDetailsElement)) return;
  box.open = sessionStorage.getItem(box.id) === "true";
  box.addEventListener("toggle", () => sessionStorage.setItem(box.id, `${box.open}`));
}

/** Hidden tabs let go of their connection: a browser allows only six to a host. */
function followVisibility() {
  waiting.abort();
  waiting = new AbortController();
  if (!document.hidden) waitForChange(waiting.signal);
}

document.addEventListener("visibilitychange", followVisibility);
followVisibility();
keepWarningsBox();
