
const settings = JSON.parse(document.getElementById("settings").textContent);
const isServed = location.protocol !== "file:";
const RIGHT = ["correct", "other-convention"];
const PAUSE = 600; // milliseconds without typing, after which the working is read

function words(element, name, gaps = {}) {
  return settings.words[element.closest("[lang]").lang][name].replace(/\{(\w+)\}/g, (_, gap) => gaps[gap]);
}

// `html` is only ever the marker's own typesetting, in which what was typed is escaped.
function make(tag, className, { text, html } = {}) {
  const element = Object.assign(document.createElement(tag), { className });
  if (html === undefined) element.textContent = text ?? "";
  else element.innerHTML = html;
  return element;
}

function notify(name) {
  const notice = document.getElementById("notice");
  notice.hidden = !name;
  notice.textContent = name ? words(notice, name) : "";
}

// Each entry is stored on its own, so that two tabs do not undo each other. Storage may be switched off.
const progress = {
  prefix: `exactprob ${new URL(".", location).pathname} `,
  unsaved: new Map(),
  get(name) {
    try {
      return this.unsaved.get(name) ?? JSON.parse(localStorage.getItem(this.prefix + name)) ?? {};
    } catch {
      return {};
    }
  },
  change(name, changes) {
    const entry = { ...this.get(name), ...changes };
    try {
      localStorage.setItem(this.prefix + name, JSON.stringify(entry));
      this.unsaved.delete(name);
    } catch {
      this.unsaved.set(name, entry);
    }
  },
  clear() {
    this.unsaved.clear();
    try {
      for (const name of Object.keys(localStorage)) if (name.startsWith(this.prefix)) localStorage.removeItem(name);
    } catch {}
  },
};

const marker = new Marker(settings, (state) => {
  const status = document.getElementById("status");
  status.dataset.state = state;
  status.textContent = state === "failed" ? "" : words(status, state);
  if (state !== "loading") notify(state === "failed" ? state : null);
});

class Question {
  constructor(section, problem) {
    Object.assign(this, { section, problem, id: section.dataset.id, version: problem.version });
    this.name = `${this.version.id} ${this.id}`;
    for (const part of ["reading", "feedback", "hints", "hint", "check"]) this[part] = section.querySelector(`.${part}`);
    this.input = section.querySelector("textarea");
    this.input.maxLength = settings.longest + 1; // one more, so that the marker says that it is too long
    this.listen();
    this.restore();
  }

  get saved() {
    return progress.get(this.name);
  }

  listen() {
    const form = this.input.form;
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      this.judge();
    });
    this.input.addEventListener("input", () => this.edited());
    this.input.addEventListener("keydown", (event) => {
      if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) form.requestSubmit();
    });
    this.hint?.addEventListener("click", () => this.showHints((this.saved.hints ?? 0) + 1));
    this.check?.setAttribute("aria-keyshortcuts", "Control+Enter");
    this.check?.after(make("kbd", "keys", { text: words(form, "check_keys") }));
    for (const key of this.section.querySelectorAll(".signs button")) {
      key.addEventListener("pointerdown", (event) => event.preventDefault()); // the keyboard stays open
      key.addEventListener("click", () => {
        this.input.focus();
        this.input.setRangeText(key.textContent, this.input.selectionStart, this.input.selectionEnd, "end");
        this.edited();
      });
    }
  }

  // A verdict is shown from what was stored as plain text, and is typeset again once the marker has loaded.
  restore() {
    const { text = "", verdict, feedback, hints = 0 } = this.saved;
    this.input.value = text;
    this.fit();
    if (hints) this.showHints(hints);
    if (verdict in settings.words.en) this.showVerdict(verdict, { text: feedback });
    if (text.trim()) this.read(Boolean(verdict));
  }

  fit() {
    this.input.rows = Math.min(Math.max(this.input.value.split("\n").length, 2), 14);
  }

  edited() {
    progress.change(this.name, { text: this.input.value, verdict: undefined, feedback: undefined });
    this.showVerdict(null);
    this.reading.classList.add("stale");
    this.fit();
    this.problem.showScore();
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.read(false), PAUSE);
  }

  // The mark, or null if the answer has changed in the meantime. Earlier answers go along, for follow-through.
  async marked() {
    const text = this.input.value;
    const isCurrent = () => this.input.value === text && this.section.isConnected;
    const earlier = this.problem.questions.slice(0, Math.max(this.problem.questions.indexOf(this), 0));
    const typed = earlier.filter((question) => question.check && question.input.value.trim());
    const answers = Object.fromEntries([...typed, this].map((question) => [question.id, question.input.value]));
    const mark = await marker.mark({ key: this.version.key, id: this.id, answers }, isCurrent);
    return isCurrent() ? mark : null;
  }

  async read(withVerdict) {
    if (!this.check || !isServed) return;
    await null; // until the problem knows all its questions
    const mark = await this.marked().catch(() => null);
    if (mark) this.showReading(mark);
    if (mark && withVerdict) this.record(mark);
  }

  async judge() {
    if (!this.check) return;
    clearTimeout(this.timer);
    if (!isServed) return this.showMessage("from_file");
    this.showMessage(marker.isReady ? "checking" : "waiting");
    try {
      const mark = await this.marked();
      if (!mark) return;
      this.showReading(mark);
      this.record(mark);
    } catch (cause) {
      this.showMessage(cause);
      if (cause === "too_slow") this.problem.prepare();
    }
  }

  record({ verdict, feedback, text, mistakes, step, milliseconds }) {
    progress.change(this.name, { verdict, feedback: text });
    this.showVerdict(verdict, { html: feedback });
    Object.assign(this.feedback.dataset, { mistakes, step: step ?? "", milliseconds });
    this.problem.showScore();
  }

  showMessage(name) {
    this.showVerdict(null);
    this.feedback.append(make("p", "message", { text: words(this.section, name) }));
  }

  showVerdict(verdict, feedback) {
    this.feedback.replaceChildren();
    delete this.section.dataset.verdict;
    if (!verdict) return;
    this.section.dataset.verdict = verdict;
    const [title, details] = [make("strong", "verdict", { text: words(this.section, verdict) }), make("p", "", feedback)];
    const saysMore = details.textContent.replace(/\.$/, "") !== title.textContent;
    this.feedback.append(title, ...(saysMore ? [details] : []));
  }

  showReading({ reading, step }) {
    const lines = reading.map((terms) => {
      const line = make("div", "terms");
      for (const term of terms) {
        const isFalse = term.sign && term.step === step;
        const shown = make("span", isFalse ? "term false" : "term", { html: term.html });
        if (term.sign) shown.prepend(make("span", "sign", { text: term.sign }));
        if (isFalse) shown.append(make("small", "", { text: words(this.section, "false_step", { step }) }));
        line.append(shown);
      }
      return line;
    });
    const title = lines.length ? [make("span", "prompt", { text: words(this.section, "read_as") })] : [];
    this.reading.replaceChildren(...title, ...lines);
    this.reading.classList.remove("stale");
  }

  showHints(count) {
    const hints = [...this.hints.children];
    progress.change(this.name, { hints: Math.min(count, hints.length) });
    hints.forEach((hint, place) => (hint.hidden = place >= count));
    // A button that is truly disabled would lose the keyboard's focus.
    this.hint?.setAttribute("aria-disabled", count >= hints.length);
    this.hint?.replaceChildren(words(this.section, count >= hints.length ? "no_more_hints" : "next_hint"));
  }
}

class Problem {
  constructor(article, versions) {
    Object.assign(this, { article, versions, place: 0, questions: [] });
    this.name = `numbers ${versions[0].id}`;
    this.link = document.querySelector(`nav a[href="#${article.id}"]`);
    this.body = article.querySelector(".version");
    this.original = this.body.innerHTML;
    this.ids = [...this.body.querySelectorAll(".question:has(.check)")].map((section) => section.dataset.id);
    article.querySelector(".new")?.addEventListener("click", () => this.turn(1));
    article.querySelector(".back")?.addEventListener("click", () => this.turn(-1));
  }

  get version() {
    return this.versions[this.place];
  }

  get savedPlace() {
    const { id } = progress.get(this.name);
    return Math.max(this.versions.findIndex((version) => version.id === id), 0);
  }

  async open() {
    if (!this.questions.length) await this.show(isServed ? this.savedPlace : 0);
    if (!this.questions.length) await this.show(0);
  }

  async turn(by) {
    await this.show((this.place + by) % this.versions.length);
    this.article.querySelector("h2").focus();
  }

  async show(place) {
    let html = this.original;
    if (place) {
      const response = await fetch(this.versions[place].html).catch(() => null);
      if (!response?.ok) return notify(isServed ? "not_loaded" : "from_file");
      html = await response.text();
    }
    this.place = place;
    if (this.questions.length || place) progress.change(this.name, { id: this.version.id });
    if (this.questions.length || place) this.body.innerHTML = html;
    this.prepare();
    this.questions = [...this.body.querySelectorAll(".question")].map((section) => new Question(section, this));
    for (const block of this.body.querySelectorAll(".block")) overflowing.observe(block);
    const gaps = { number: place + 1, count: this.versions.length };
    this.article.querySelector(".which")?.replaceChildren(words(this.article, "which", gaps));
    this.article.querySelector(".back")?.toggleAttribute("hidden", !place);
    this.showScore();
  }

  // Loads what this version needs while the student is still reading.
  prepare() {
    const version = this.version;
    const isWanted = () => version === this.version && !this.article.hidden;
    if (isServed) marker.mark({ key: version.key, id: null, answers: {} }, isWanted).catch(() => {});
  }

  showScore() {
    const score = this.link?.querySelector(".score");
    if (!score) return;
    const { id } = this.questions.length ? this.version : this.versions[this.savedPlace];
    const right = this.ids.filter((question) => RIGHT.includes(progress.get(`${id} ${question}`).verdict)).length;
    score.textContent = right ? words(score, "score", { right, count: this.ids.length }) : "";
    score.classList.toggle("complete", right === this.ids.length);
  }
}

// Not every browser lets the keyboard reach a table that scrolls.
const overflowing = new ResizeObserver((entries) => {
  for (const { target } of entries) {
    const scrolls = target.scrollWidth > target.clientWidth + 1 || target.scrollHeight > target.clientHeight + 20;
    if (scrolls) target.tabIndex = 0;
    else target.removeAttribute("tabindex");
  }
});

const problems = [...document.querySelectorAll(".problem")].map((article, place) => new Problem(article, settings.problems[place]));

function navigate(movesFocus) {
  const wanted = location.hash.slice(1) || progress.get("page").id;
  const current = problems.find(({ article }) => article.id === wanted) ?? problems[0];
  if (movesFocus) progress.change("page", { id: current.article.id });
  for (const problem of problems) {
    problem.article.hidden = problem !== current;
    problem.link?.setAttribute("aria-current", problem === current ? "page" : "false");
    problem.showScore();
  }
  current.link?.closest("ol").scrollTo({ left: current.link.offsetLeft - 40 });
  current.open();
  if (movesFocus) current.article.querySelector("h2").focus();
}

addEventListener("hashchange", () => navigate(true));
document.getElementById("clear").addEventListener("click", async (event) => {
  if (!confirm(words(event.target, "really_clear"))) return;
  for (const problem of problems) {
    problem.questions = [];
    problem.place = 0;
    problem.body.innerHTML = problem.original;
  }
  progress.clear();
  navigate(false);
});
document.documentElement.classList.add("scripted");
if (!isServed) notify("from_file");
navigate(false);
