// The static site's stand-in for the server: a worker for each kind of work, so that none waits for another.

/** An abandoned job gets this long to end by itself, before its worker is replaced. */
const GRACE_MILLISECONDS = 300;
/** These hold a search or an evolution, and work in short slices. */
const LASTING = ["runs", "counter"];

/** @type {Promise<WebAssembly.Module> | undefined} */
let compiled;

/** Like `fetch`, it fails with a `TypeError` where the network does. */
async function compile() {
  const response = await fetch(new URL("../engine.wasm", import.meta.url));
  if (!response.ok) throw new TypeError(response.statusText);
  return WebAssembly.compile(await response.arrayBuffer()).catch(() => {
    throw new Error("This browser cannot run the engine, which needs WebAssembly with SIMD.");
  });
}

class Lane {
  /** @type {Worker | undefined} */
  #worker;
  /** @type {Promise<unknown>} */
  #last = Promise.resolve();

  /** @param {boolean} lasting */
  constructor(lasting) {
    this.lasting = lasting;
  }

  /**
   * @param {string} route
   * @param {string} body
   * @param {AbortSignal} [signal]
   */
  post(route, body, signal) {
    const turn = this.#last.then(() => this.#work(route, body, signal));
    this.#last = turn.catch(() => {});
    return turn;
  }

  /**
   * @param {string} route
   * @param {string} body
   * @param {AbortSignal} [signal]
   * @returns {Promise<Response>}
   */
  async #work(route, body, signal) {
    const module = await (compiled ??= compile()).catch((cause) => {
      compiled = undefined;
      throw cause;
    });
    signal?.throwIfAborted();
    const worker = (this.#worker ??= new Worker(new URL("worker.js", import.meta.url), { type: "module" }));
    return new Promise((resolve, reject) => {
      let ended = false;
      const fail = (/** @type {unknown} */ cause) => {
        worker.terminate();
        if (this.#worker === worker) this.#worker = undefined;
        reject(cause);
      };
      const abandon = () => setTimeout(() => ended || fail(signal?.reason), GRACE_MILLISECONDS);
      if (!this.lasting) signal?.addEventListener("abort", abandon, { once: true });
      worker.onerror = () => fail(new TypeError("The worker did not load."));
      worker.onmessage = ({ data: { status, type, bytes, crash } }) => {
        ended = true;
        if (crash) fail(new Error(`The engine stopped, perhaps for lack of memory (${crash}).`));
        else resolve(new Response(bytes, { status, headers: { "content-type": type } }));
      };
      worker.postMessage({ module, route, body });
    });
  }
}

/** @type {Map<string, Lane>} */
const lanes = new Map();

/**
 * @param {string} route
 * @param {string} body
 * @param {AbortSignal} [signal]
 */
export function postToWorker(route, body, signal) {
  // Only the worker that holds a run knows its genomes' ancestors.
  const kind = ["explain/roles", "explain/lineage"].includes(route) ? "runs" : route.split("/")[0];
  const name = [...LASTING, "odds", "curves", "hill", "save", "explain"].includes(kind) ? kind : "quick";
  const lane = lanes.get(name) ?? new Lane(LASTING.includes(name));
  lanes.set(name, lane);
  return lane.post(route, body, signal);
}
