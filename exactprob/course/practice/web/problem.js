const RIGHT = ["correct", "other-convention"];

// Not every browser lets the keyboard reach a table that scrolls.
const overflowing = new ResizeObserver((entries) => {
  for (const { target } of entries) {
    const isWide = target.scrollWidth > target.clientWidth + 1;
    const isLong = target.scrollHeight > target.clientHeight + 20;
    if (isWide || isLong) target.tabIndex = 0;
    else target.removeAttribute("tabindex");
  }
});

// One problem, which shows one of its versions. The first of them is in the page, and the others are fetched.
class Problem {
  questions = []; // none until it is opened
  #place = 0;
  #request = null; // the latest wish for a version; an earlier one that is answered late is dropped

  constructor(article, versions) {
    Object.assign(this, { article, versions });
    this.name = `numbers ${versions[0].id}`;
    this.link = document.querySelector(`nav a[href="#${article.id}"]`);
    this.body = article.querySelector(".version");
    this.original = this.body.innerHTML;
    this.ids = [...this.body.querySelectorAll(".check")].map((check) => check.closest("section").dataset.id);
    article.querySelector(".new")?.addEventListener("click", () => this.#turn(1));
    article.querySelector(".back")?.addEventListener("click", () => this.#turn(-1));
  }

  get version() {
    return this.versions[this.#place];
  }

  get #savedPlace() {
    const { id } = progress.get(this.name);
    const place = this.versions.findIndex((version) => version.id === id);
    return Math.max(place, 0);
  }

  async open() {
    if (this.questions.length) return this.prepare();
    this.#listen();
    if (isServed && this.#savedPlace) await this.#show(this.#savedPlace);
  }

  reset() {
    this.questions = [];
    this.#place = 0;
    this.#request = null;
    this.body.innerHTML = this.original;
  }

  focus() {
    this.article.querySelector("h2").focus();
  }

  // Loads what this version needs while the student is still reading.
  prepare() {
    const version = this.version;
    const isWanted = () => version === this.version && !this.article.hidden;
    const request = { key: version.key, id: null, answers: {} };
    if (isServed) marker.mark(() => (isWanted() ? request : null)).catch(() => {});
  }

  showScore() {
    const score = this.link?.querySelector(".score");
    if (!score) return;
    const { id } = this.questions.length ? this.version : this.versions[this.#savedPlace];
    const right = this.ids.filter((each) => RIGHT.includes(progress.get(`${id} ${each}`).verdict)).length;
    score.textContent = right ? words(score, "score", { right, count: this.ids.length }) : "";
    score.classList.toggle("complete", right === this.ids.length);
  }

  async #turn(by) {
    await this.#show((this.#place + by) % this.versions.length);
    this.focus();
  }

  async #show(place) {
    const request = (this.#request = place ? fetched(this.versions[place].html) : this.original);
    const html = await request;
    if (request !== this.#request) return;
    if (html === null) return notify(isServed ? "not_loaded" : "from_file");
    if (marker.isReady) notify(null);
    this.#place = place;
    progress.change(this.name, { id: this.version.id });
    this.body.innerHTML = html;
    this.#listen();
  }

  // Brings what is in the body to life.
  #listen() {
    this.prepare();
    this.questions = [...this.body.querySelectorAll(".question")].map((each) => new Question(each, this));
    for (const question of this.questions) question.restore();
    for (const block of this.body.querySelectorAll(".block")) overflowing.observe(block);
    const gaps = { number: this.#place + 1, count: this.versions.length };
    this.article.querySelector(".which")?.replaceChildren(words(this.article, "which", gaps));
    this.article.querySelector(".back")?.toggleAttribute("hidden", !this.#place);
    this.showScore();
  }
}

// The text of a file, or null.
async function fetched(path) {
  try {
    const response = await fetch(path);
    return response.ok ? await response.text() : null;
  } catch {
    return null;
  }
}
