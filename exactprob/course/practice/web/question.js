const PAUSE = 600; // milliseconds without typing, after which the working is read
const MOST_ROWS = 14;

// One question in one set of numbers: its answer, verdict and hints. A question in prose has no `check`.
class Question {
  #timer;
  #troublesome = null; // the last text that stopped the marker

  constructor(section, problem) {
    Object.assign(this, { section, problem, id: section.dataset.id, version: problem.version });
    this.name = `${this.version.id} ${this.id}`;
    for (const part of ["reading", "feedback", "hints", "hint", "check"]) {
      this[part] = section.querySelector(`.${part}`);
    }
    this.input = section.querySelector("textarea");
    this.input.maxLength = settings.longest + 1; // one more, so that the marker says that it is too long
    this.#listen();
  }

  get saved() {
    return progress.get(this.name);
  }

  // Whether later questions should be told this answer, for follow-through.
  get isCarried() {
    return Boolean(this.check && this.input.value.trim()) && this.input.value !== this.#troublesome;
  }

  // A verdict is shown from what was stored as plain text, and is typeset again once the marker has loaded.
  restore() {
    const { text = "", verdict, feedback, hints = 0, isTroublesome } = this.saved;
    this.input.value = text;
    this.#troublesome = isTroublesome ? text : null;
    this.#fit();
    if (hints) this.#showHints(hints);
    if (verdict in settings.words.en) this.#showVerdict(verdict, { text: feedback });
    if (this.isCarried) this.#read(Boolean(verdict));
  }

  #listen() {
    const form = this.input.form;
    form.addEventListener("submit", () => this.#judge());
    this.input.addEventListener("input", () => this.#edited());
    this.input.addEventListener("keydown", (event) => {
      if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) form.requestSubmit();
    });
    this.hint?.addEventListener("click", () => {
      this.#showHints((this.saved.hints ?? 0) + 1);
      this.hint.focus();
      this.hint.scrollIntoView({ block: "nearest" });
    });
    for (const key of this.section.querySelectorAll(".signs button")) {
      key.addEventListener("pointerdown", (event) => event.preventDefault()); // the keyboard stays open
      key.addEventListener("click", () => this.#type(key.textContent));
    }
  }

  #type(sign) {
    this.input.focus();
    this.input.setRangeText(sign, this.input.selectionStart, this.input.selectionEnd, "end");
    this.#edited();
  }

  #fit() {
    this.input.rows = Math.min(Math.max(this.input.value.split("\n").length, 2), MOST_ROWS);
  }

  // The text is stored with all that is known of it, since another tab may have stored its own.
  #save({ verdict, feedback } = {}) {
    const text = this.input.value;
    progress.change(this.name, { text, verdict, feedback, isTroublesome: text === this.#troublesome });
    this.problem.showScore();
  }

  #edited() {
    this.#save();
    this.#showVerdict(null);
    this.reading.classList.add("stale");
    this.#fit();
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#read(false), PAUSE);
  }

  // The mark, or null if the answer has changed in the meantime.
  async #marked() {
    const text = this.input.value;
    const isCurrent = () => this.input.value === text && this.section.isConnected;
    try {
      const mark = await marker.mark(() => (isCurrent() ? this.#request() : null));
      if (mark) this.#troublesome = null;
      return isCurrent() ? mark : null;
    } catch (cause) {
      if (cause !== "failed") this.#stoppedBy(text);
      if (isCurrent()) throw cause;
      return null;
    }
  }

  #request() {
    const { questions } = this.problem;
    const earlier = questions.slice(0, questions.indexOf(this)).filter((question) => question.isCarried);
    const answers = Object.fromEntries([...earlier, this].map(({ id, input }) => [id, input.value]));
    return { key: this.version.key, id: this.id, answers };
  }

  #stoppedBy(text) {
    this.#troublesome = text;
    if (this.section.isConnected) this.#save();
    this.problem.prepare();
  }

  async #read(withVerdict) {
    if (!this.check || !isServed) return;
    const mark = await this.#marked().catch(() => null);
    if (mark) this.#showReading(mark);
    if (mark && withVerdict) this.#record(mark);
  }

  async #judge() {
    if (!this.check) return;
    clearTimeout(this.#timer);
    if (!isServed) return this.#showMessage("from_file");
    this.#showMessage(marker.isReady ? "checking" : "waiting");
    const mark = await this.#marked().catch((cause) => this.#showMessage(cause));
    if (!mark) return;
    this.#showReading(mark);
    this.#record(mark);
  }

  #record({ verdict, feedback, text, mistakes, step }) {
    this.#save({ verdict, feedback: text });
    this.#showVerdict(verdict, { html: feedback });
    Object.assign(this.feedback.dataset, { mistakes, step: step ?? "" });
  }

  #showMessage(name) {
    this.#showVerdict(null);
    this.feedback.append(make("p", "message", { text: words(this.section, name) }));
  }

  #showVerdict(verdict, feedback) {
    this.feedback.replaceChildren();
    delete this.section.dataset.verdict;
    if (!verdict) return;
    this.section.dataset.verdict = verdict;
    const title = make("strong", "verdict", { text: words(this.section, verdict) });
    const details = make("p", "", feedback);
    const saysMore = details.textContent.replace(/\.$/, "") !== title.textContent;
    this.feedback.append(title, ...(saysMore ? [details] : []));
  }

  #showReading({ reading, step }) {
    this.reading.replaceChildren();
    this.reading.classList.remove("stale");
    if (reading.length) this.reading.append(make("span", "prompt", { text: words(this.section, "read_as") }));
    for (const terms of reading) {
      const line = this.reading.appendChild(make("div", "terms"));
      line.append(...terms.map((term) => this.#term(term, step)));
    }
  }

  #term({ sign, step, html }, falseStep) {
    const shown = make("span", "term", { html });
    if (sign) shown.prepend(make("span", "sign", { text: sign }));
    if (sign && step === falseStep) {
      shown.classList.add("false");
      shown.append(make("small", "", { text: words(this.section, "false_step", { step }) }));
    }
    return shown;
  }

  // The button goes below the hints, so that it stays beside the newest.
  #showHints(count) {
    if (!this.hint) return;
    const hints = [...this.hints.children];
    const areAllShown = count >= hints.length;
    progress.change(this.name, { hints: Math.min(count, hints.length) });
    hints.forEach((hint, place) => (hint.hidden = place >= count));
    if (this.hints.nextElementSibling !== this.hint) this.hints.after(this.hint);
    this.hint.setAttribute("aria-disabled", areAllShown); // a disabled button would lose the focus
    this.hint.textContent = words(this.section, areAllShown ? "no_more_hints" : "next_hint");
  }
}
