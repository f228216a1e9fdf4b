/** Reloads the previewed page when it changes. A reload keeps the scroll position. */

const question = new URL(import.meta.url);
question.pathname = question.pathname.replace("reload.js", "changed");

let waiting = new AbortController();

/** @param {AbortSignal} signal */
async function waitForChange(signal) {
  while (!signal.aborted) {
    try {
      if (await (await fetch(question, { signal })).json()) return location.reload();
    } catch {
      // The preview has stopped, and may start again.
      await new Promise((resolve) => setTimeout(resolve, 1000));
    }
  }
}

/** Hidden tabs let go of their connection: a browser allows only six to a host. */
function followVisibility() {
  waiting.abort();
  waiting = new AbortController();
  if (!document.hidden) waitForChange(waiting.signal);
}

document.addEventListener("visibilitychange", followVisibility);
followVisibility();
