// The page's end of the worker.

class Engine {
  #worker;
  /** Those who wait for a reply, in the order in which they asked. */
  #waiting = [];
  #crash;

  constructor(onProgress) {
    const script = new Blob([byId("worker").textContent], { type: "text/javascript" });
    this.#worker = new Worker(URL.createObjectURL(script));
    this.#worker.onmessage = ({ data }) => (data.reply ? this.#answer(data.reply) : onProgress(data));
    this.#worker.onerror = (event) => this.#answer({ crash: event.message ?? "the worker did not start" });
    this.#worker.postMessage(byId("module").textContent);
    byId("module").remove();
  }

  /** Calls a method of the module's `Session`. The reply has a `view`, a `crash`, or `hasMore` to prepare. */
  call(method, ...args) {
    if (this.#crash) return Promise.resolve(this.#crash);
    this.#worker.postMessage({ method, args });
    return new Promise((resolve) => this.#waiting.push(resolve));
  }

  #answer(reply) {
    if (reply.crash) this.#crash ??= reply;
    for (const resolve of this.#waiting.splice(0, reply.crash ? Infinity : 1)) resolve(reply);
  }
}
