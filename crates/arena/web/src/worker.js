// Runs the engine of the static site, off the page's thread. The buffer's layout is described in worker.rs.

/** @typedef {{memory: WebAssembly.Memory, buffer(length: number): number, answer(): number}} Engine */

/** @type {Promise<WebAssembly.Instance> | undefined} */
let instance;
let advancing = false;

/**
 * @param {Engine} engine
 * @param {string} route
 * @param {string} body
 */
function answer(engine, route, body) {
  const question = new TextEncoder().encode(`${route}\n${body}`);
  // Each call may move the memory, so the views are made afterwards.
  const view = (/** @type {number} */ length) => {
    const start = engine.buffer(length) >>> 0;
    return new Uint8Array(engine.memory.buffer, start, length);
  };
  view(question.length).set(question);
  const bytes = view(engine.answer());
  const end = bytes.indexOf(10);
  const [status, ...type] = new TextDecoder().decode(bytes.subarray(0, end)).split(" ");
  return { status: Number(status), type: type.join(" "), bytes: bytes.slice(end + 1) };
}

/**
 * Evolves in slices, and lets questions in between.
 * @param {Engine} engine
 */
async function advance(engine) {
  if (advancing) return;
  advancing = true;
  do await new Promise((resolve) => setTimeout(resolve));
  while (new TextDecoder().decode(answer(engine, "runs/advance", "{}").bytes) === "true");
  advancing = false;
}

addEventListener("message", async ({ data: { module, route, body } }) => {
  instance ??= WebAssembly.instantiate(/** @type {WebAssembly.Module} */ (module));
  try {
    const engine = /** @type {Engine} */ (/** @type {unknown} */ ((await instance).exports));
    postMessage(answer(engine, route, body));
    if (route.startsWith("runs")) await advance(engine);
  } catch (cause) {
    postMessage({ crash: String(cause) });
  }
});
