// The page's side of the worker: one request at a time, and a fresh worker after one that takes too long.
class Marker {
  static PATIENCE = 10000; // milliseconds for one answer
  static #WAIT_FOR_CACHE = 3000;
  #report;
  #worker = null;
  #queue = Promise.resolve();
  isReady = false;

  // `report` hears "loading", "ready" and "failed".
  constructor(report) {
    this.#report = report;
  }

  // `requestNow` is called when its turn comes, and gives {key, id, answers}, or null if that is too late.
  // Resolves to the mark or to null. Rejects with the name of a phrase.
  mark(requestNow) {
    const turn = this.#queue.then(async () => {
      if (!this.#worker) await this.#start();
      const request = requestNow();
      return request && this.#send(request);
    });
    this.#queue = turn.catch(() => {});
    return turn;
  }

  async #start() {
    this.#report("loading");
    await Marker.#cacheInPlace().catch(() => {}); // the site works without it
    const { worker, runtime, packages } = settings;
    try {
      this.#worker = new Worker(worker, { type: "module" });
      await this.#send({ start: { base: new URL(".", location).href, runtime, packages } });
    } catch {
      this.#stop();
      this.#report("failed");
      throw "failed";
    }
    this.isReady = true;
    this.#report("ready");
  }

  #stop() {
    this.#worker?.terminate();
    this.#worker = null;
    this.isReady = false;
  }

  #send(message) {
    return new Promise((resolve, reject) => {
      let timer;
      const giveUp = (cause) => {
        clearTimeout(timer);
        this.#stop();
        reject(cause);
      };
      this.#worker.onerror = () => giveUp("not_checked");
      this.#worker.onmessage = ({ data }) => {
        clearTimeout(timer);
        if (data.state === "working") timer = setTimeout(giveUp, Marker.PATIENCE, "too_slow");
        if (data.state === "done") resolve(data.result);
        if (data.state === "unreachable") reject("failed"); // Python is sound, and is kept for the next try
        if (data.state === "broken") giveUp("not_checked");
        if (data.error) console.error(data.error);
      };
      this.#worker.postMessage(message);
    });
  }

  // The runtime is kept only if it comes through the service worker, so a first visit waits briefly for that.
  static async #cacheInPlace() {
    const workers = navigator.serviceWorker;
    await new Promise((resolve, reject) => {
      workers.addEventListener("controllerchange", resolve);
      workers.register("cache.js").catch(reject);
      setTimeout(resolve, workers.controller ? 0 : Marker.#WAIT_FOR_CACHE);
    });
  }
}

const marker = new Marker((state) => {
  const status = document.getElementById("status");
  status.dataset.state = state;
  status.textContent = state === "failed" ? "" : words(status, state);
  if (state !== "loading") notify(state === "failed" ? state : null);
});
