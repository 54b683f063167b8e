// Talking to the engine, which knows the rules. It is a server, or on the static site a worker.

import { authorization } from "./token.js";
import { postToWorker } from "./workers.js";

/** On a server, the address of a public arena or else "". */
export const SERVED = document.querySelector("meta[name=served]")?.getAttribute("content");

const MAX_REQUEST_LENGTH = 2_000_000;
const RETRY_MILLISECONDS = 1000;
const OFFLINE =
  SERVED === undefined
    ? "The engine has not loaded yet. Trying again…"
    : "The server does not answer. Is symlife serve still running? Trying again…";
let unanswered = 0;

export class Refusal extends Error {
  /** @param {string} text It may begin with the key of the field at fault, in brackets. */
  constructor(text) {
    const [, field, message] = /^(?:\[(\w+)\] )?(.*)$/s.exec(text) ?? [];
    // Messages start in lower case, and must stay so where they start with a name.
    const capital = message.replace(/^(?=(a|box|it|games|that|the|there|this|time) )./, (letter) =>
      letter.toUpperCase(),
    );
    super(capital.length > 600 ? `${capital.slice(0, 600)}…` : capital);
    /** @type {string | undefined} */
    this.field = field;
  }
}

/** @param {number} change */
function countUnanswered(change) {
  unanswered += change;
  const banner = document.querySelector(".offline");
  const text = unanswered ? OFFLINE : "";
  if (banner && banner.textContent !== text) banner.textContent = text;
}

/**
 * @param {string} route
 * @param {string} body
 * @param {AbortSignal} [signal]
 */
function postToServer(route, body, signal) {
  const headers = { "content-type": "application/json", ...authorization() };
  return fetch(`api/${route}`, { method: "POST", headers, body, signal });
}

/**
 * The one place that retries: while the network fails it says so and asks again, and no caller notices.
 * @param {string} route
 * @param {object} question
 * @param {AbortSignal} [signal] Aborting also stops the engine's work.
 */
export async function send(route, question, signal) {
  const body = JSON.stringify(question);
  if (body.length > MAX_REQUEST_LENGTH) throw new Refusal("that is too large: the arena takes at most 2 MB at a time");
  let failed = false;
  try {
    for (;;) {
      try {
        const response = await (SERVED === undefined ? postToWorker : postToServer)(route, body, signal);
        const contents = await response.blob();
        if (!response.ok) throw new Refusal(await contents.text());
        signal?.throwIfAborted();
        return contents;
      } catch (cause) {
        if (!(cause instanceof TypeError)) throw cause;
      }
      if (!failed) countUnanswered(1);
      failed = true;
      await wait(RETRY_MILLISECONDS, signal);
    }
  } finally {
    if (failed) countUnanswered(-1);
  }
}

/**
 * @template T
 * @param {string} route
 * @param {object} body
 * @param {AbortSignal} [signal]
 * @returns {Promise<T>}
 */
export async function ask(route, body = {}, signal) {
  const answer = JSON.parse(await (await send(route, body, signal)).text());
  signal?.throwIfAborted();
  return answer;
}

/**
 * @param {number} milliseconds
 * @param {AbortSignal} [signal]
 */
export async function wait(milliseconds, signal) {
  await new Promise((resolve) => setTimeout(resolve, milliseconds));
  signal?.throwIfAborted();
}

/** Runs one job at a time: starting another aborts the last, so that a late answer never overwrites a newer one. */
export class Latest {
  #controller = new AbortController();
  running = false;

  /** @param {(message: string, field?: string) => void} report Shows why a job failed, and is given "" when the next begins. */
  constructor(report) {
    this.report = report;
  }

  /** @param {(signal: AbortSignal) => Promise<unknown>} job */
  async run(job) {
    this.abort();
    const { signal } = (this.#controller = new AbortController());
    this.report("");
    this.running = true;
    try {
      await job(signal);
    } catch (error) {
      const message = error instanceof Error ? error.message : String(error);
      if (!signal.aborted) this.report(message, error instanceof Refusal ? error.field : undefined);
    }
    if (!signal.aborted) this.running = false;
  }

  /**
   * For a job that must not be done twice: it is dropped while another is under way.
   * @param {(signal: AbortSignal) => Promise<unknown>} job
   */
  async once(job) {
    if (!this.running) await this.run(job);
  }

  abort() {
    this.#controller.abort();
    this.running = false;
  }
}
