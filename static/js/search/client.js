// A page's way to the search. The worker, and with it the index, loads on the first question.

/** @import { Services } from "./worker.js" */

/** @type {Worker | undefined} */
let worker;
let asked = 0;

/**
 * @template {keyof Services} Name
 * @param {Name} service @param {Parameters<Services[Name]>[1]} search
 * @returns {Promise<Awaited<ReturnType<Services[Name]>>>}
 */
export function ask(service, search) {
  const mine = worker ??= new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  const number = ++asked, done = new AbortController();
  mine.postMessage({ number, service, search });
  return new Promise((resolve, reject) => {
    /** @param {string} cause */
    const fail = (cause) => {
      if (worker === mine) worker = undefined;
      reject(new Error(cause));
    };
    mine.addEventListener("error", () => fail("the search did not start"), done);
    mine.addEventListener("message", ({ data }) => {
      if (data.number !== number) return;
      done.abort();
      if (data.error) fail(data.error);
      else resolve(data.answer);
    }, done);
  });
}

/**
 * The papers that have all of a query's words, best first; if none has, those that come closest.
 * @param {string} query @returns {Promise<string[]>}
 */
export async function matchingIds(query) {
  return query.trim()
    ? await ask("ids", { query, chosen: {}, byDate: false, preferFull: true })
    : [];
}
