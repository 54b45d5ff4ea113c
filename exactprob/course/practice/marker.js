"use strict";

// The page's side of the worker: one request at a time, and a fresh worker after one that takes too long.
class Marker {
  static PATIENCE = 10000; // milliseconds for one answer
  #settings; #report; #worker = null; #queue = Promise.resolve();
  isReady = false;

  constructor(settings, report) {
    this.#settings = settings;
    this.#report = report;
  }

  // Resolves to the mark, or to null if `isWanted` no longer holds. Rejects with the name of a phrase.
  mark(request, isWanted = () => true) {
    const turn = this.#queue.then(async () => {
      if (!this.#worker) await this.#start();
      return isWanted() ? this.#send(request) : null;
    });
    this.#queue = turn.catch(() => {});
    return turn;
  }

  async #start() {
    this.#report("loading");
    await Marker.#cacheInPlace();
    const { worker, runtime, packages } = this.#settings;
    this.#worker = new Worker(worker, { type: "module" });
    await this.#send({ start: { base: new URL(".", location).href, runtime, packages } });
    this.isReady = true;
    this.#report("ready");
  }

  #send(message) {
    return new Promise((resolve, reject) => {
      let timer;
      const giveUp = (cause) => {
        clearTimeout(timer);
        this.#worker.terminate();
        this.#worker = null;
        this.isReady = false;
        if (cause === "failed") this.#report(cause);
        reject(cause);
      };
      this.#worker.onerror = () => giveUp("failed");
      this.#worker.onmessage = ({ data }) => {
        clearTimeout(timer);
        if (data.isWorking) timer = setTimeout(giveUp, Marker.PATIENCE, "too_slow");
        else if (data.error) {
          console.error(data.error);
          giveUp("failed");
        } else if (data.isDone) resolve(data.result);
      };
      this.#worker.postMessage(message);
    });
  }

  // The runtime is kept only if it is fetched through the service worker, so a first visit waits briefly for that.
  static async #cacheInPlace() {
    const workers = navigator.serviceWorker;
    if (!workers) return;
    await new Promise((resolve) => {
      workers.addEventListener("controllerchange", resolve);
      workers.register("cache.js").catch(resolve);
      setTimeout(resolve, workers.controller ? 0 : 3000);
    });
  }
}
