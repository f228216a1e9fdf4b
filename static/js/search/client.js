// A page's way to the search. The worker, and with it the index, loads on the first question.

/** @import { Services } from "./worker.js" */

/** @type {{worker: Worker, waiting: number} | undefined} */
let current;
let asked = 0;

function start() {
  // The manifest comes into the cache while the worker loads.
  fetch(new URL("../../../search/index.json", import.meta.url)).then((r) => r.blob()).catch(String);
  const worker = new Worker(new URL("./worker.js", import.meta.url), { type: "module" });
  return { worker, waiting: 0 };
}

/**
 * @template {keyof Services} Name
 * @param {Name} service @param {Parameters<Services[Name]>[1]} search
 * @returns {Promise<Awaited<ReturnType<Services[Name]>>>}
 */
export async function ask(service, search) {
  const mine = current ??= start(), number = ++asked, done = new AbortController();
  mine.waiting++;
  mine.worker.postMessage({ number, service, search });
  const { answer, error } = await new Promise((resolve) => {
    const { worker } = mine, { signal } = done;
    worker.addEventListener("error", () => resolve({ error: "no worker" }), { signal });
    worker.addEventListener("message", ({ data }) => data.number === number && resolve(data), {
      signal,
    });
  });
  done.abort();
  // A worker never asks again for a file or a module that failed, so a new one takes over.
  if (error && current === mine) current = undefined;
  if (!--mine.waiting && current !== mine) mine.worker.terminate();
  if (error) throw new Error(error);
  return answer;
}

/**
 * What other pages need of the search. Rejects if the index cannot be fetched.
 * @param {string} query In the search page's syntax. An empty one matches every paper.
 * @returns {Promise<{full: string[], partial: string[], notes: string[]}>} The ids, best first, of
 *   the papers that match, and of those that only come close and must not pass for matches; and
 *   sentences for the reader on how the query was read, such as a corrected spelling.
 */
export function findPapers(query) {
  return ask("ids", { query, chosen: {}, sort: "" });
}
