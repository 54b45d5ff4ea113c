"use strict";
// What the page's scripts share. site.py joins them into one, in the order that it lists.

const settings = JSON.parse(document.getElementById("settings").textContent);
const isServed = location.protocol !== "file:";

// A phrase in the language of the element, with its gaps filled.
function words(element, name, gaps = {}) {
  const phrase = settings.words[element.closest("[lang]").lang][name];
  return phrase.replace(/\{(\w+)\}/g, (_, gap) => gaps[gap]);
}

// `html` is only ever the marker's own typesetting, in which what was typed is escaped.
function make(tag, className, { text, html } = {}) {
  const element = Object.assign(document.createElement(tag), { className });
  if (html === undefined) element.textContent = text ?? "";
  else element.innerHTML = html;
  return element;
}

// Shows a phrase at the top of the page, or with null takes it away.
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
      for (const name of Object.keys(localStorage))
        if (name.startsWith(this.prefix)) localStorage.removeItem(name);
    } catch {}
  },
};
