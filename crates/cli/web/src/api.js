// Talking to the server, which knows the rules.

/**
 * @param {string} route
 * @param {object} body
 * @param {AbortSignal} [signal] Aborting also stops the server's work.
 */
export async function send(route, body, signal) {
  const request = { method: "POST", headers: { "content-type": "application/json" }, body: JSON.stringify(body) };
  const response = await fetch(`/api/${route}`, { ...request, signal }).catch((cause) => {
    throw signal?.aborted ? cause : new Error("The server does not answer. Is symlife serve still running?");
  });
  if (response.ok) return response;
  // Messages start in lower case, and must stay so where they start with a name.
  const message = await response.text();
  throw new Error(message.replace(/^(?=(a|it|that|the|there|this) )./, (letter) => letter.toUpperCase()));
}

/**
 * @template T
 * @param {string} route
 * @param {object} body
 * @param {AbortSignal} [signal]
 * @returns {Promise<T>}
 */
export async function ask(route, body = {}, signal) {
  const answer = await (await send(route, body, signal)).json();
  signal?.throwIfAborted();
  return answer;
}

/**
 * @param {number} milliseconds
 * @param {AbortSignal} signal
 */
export async function wait(milliseconds, signal) {
  await new Promise((resolve) => setTimeout(resolve, milliseconds));
  signal.throwIfAborted();
}

/** Runs one job at a time: starting another aborts the last, so that a late answer never overwrites a newer one. */
export class Latest {
  #controller = new AbortController();

  /** @param {(message: string) => void} report Shows why a job failed. */
  constructor(report) {
    this.report = report;
  }

  /** @param {(signal: AbortSignal) => Promise<unknown>} job */
  async run(job) {
    this.abort();
    const { signal } = (this.#controller = new AbortController());
    try {
      await job(signal);
    } catch (error) {
      if (!signal.aborted) this.report(error instanceof Error ? error.message : String(error));
    }
  }

  abort() {
    this.#controller.abort();
  }
}
