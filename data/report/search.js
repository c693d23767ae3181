"use strict";

const MATCHES_AT_A_TIME = 30;
const TYPING_PAUSE_MS = 120;
// Punctuation parts words as a space does, except in #work, 70% and 3.5.
const TERM = /(?:\d[.,:](?=\d)|[#%]|[^\s\p{P}])+/gu;

const byId = (id) => document.getElementById(id);
const all = (selector, within = document) => [...within.querySelectorAll(selector)];
const [search, results] = [byId("search"), byId("results")];
const articles = all("article");
const wordsByArticle = new Map();
let pattern = null; // the button of the one whose cards are shown
let terms = [];
let matches = [];
let timer;

// Without case, width, accents or apostrophes.
const plain = (text) =>
  text.normalize("NFKD").toLowerCase().replace(/[\u0300-\u036f'‘’ʼ]/g, "").replace(/ς/g, "σ");

function wordsOf(article) {
  if (!wordsByArticle.has(article)) {
    const parts = all(".own", article).map((part) => part.textContent);
    wordsByArticle.set(article, plain(parts.join("\n")));
  }
  return wordsByArticle.get(article);
}

function markTerms(part) {
  const text = part.textContent;
  const places = []; // for each letter of `folded`, where it is in `text`
  let folded = "";
  for (const { 0: letter, index } of text.matchAll(/./gsu)) {
    folded += plain(letter);
    while (places.length < folded.length) places.push(index);
  }
  const spans = [];
  for (const term of terms) {
    for (let at = folded.indexOf(term); at >= 0; at = folded.indexOf(term, at + term.length)) {
      spans.push([places[at], places[at + term.length] ?? text.length]);
    }
  }
  part.textContent = "";
  let done = 0;
  for (const [start, end] of spans.sort((a, b) => a[0] - b[0])) {
    if (end <= done) continue;
    const mark = document.createElement("mark");
    mark.textContent = text.slice(Math.max(start, done), end);
    part.append(text.slice(done, start), mark);
    done = end;
  }
  part.append(text.slice(done));
}

// Matches are copies, so the timeline stays as the reader left it.
function showMore() {
  const shown = results.children.length;
  for (const article of matches.slice(shown, shown + MATCHES_AT_A_TIME)) {
    const copy = article.cloneNode(true);
    for (const named of [copy, ...all("[id]", copy)]) named.removeAttribute("id");
    all(".own", copy).forEach(markTerms);
    for (const fold of all("details", copy)) fold.open = fold.querySelector("mark") !== null;
    results.append(copy);
  }
  byId("more").hidden = results.children.length === matches.length;
}

function filter() {
  clearTimeout(timer);
  terms = plain(search.value).match(TERM) ?? [];
  const kind = document.querySelector("[name=kind]:checked").value;
  const cards = pattern && new Set(pattern.dataset.cards.split(" "));
  const narrowed = terms.length > 0 || kind !== "all" || pattern !== null;
  const fits = (article) =>
    article.classList.contains(kind) &&
    (!cards || cards.has(article.id.slice(1))) &&
    terms.every((term) => wordsOf(article).includes(term));
  matches = narrowed ? articles.filter(fits) : [];
  byId("chosen").textContent = pattern?.dataset.name ?? "";
  byId("found").textContent = matches.length;
  byId("status").hidden = !narrowed;
  byId("months").hidden = narrowed;
  results.textContent = "";
  showMore();
}

function startOver(chosen = null) {
  search.value = "";
  document.querySelector("[name=kind]").checked = true;
  pattern = chosen;
  filter();
}

// A pattern's cards have an address of their own, so that Back leaves them and Forward returns.
function followAddress() {
  const chosen = all("[data-cards]").find((button) => button.value === location.hash) ?? null;
  if (chosen || pattern) startOver(chosen);
}

function typed({ isComposing }) {
  clearTimeout(timer);
  if (isComposing) return; // pinyin is not yet the word
  pattern = null;
  timer = setTimeout(filter, TYPING_PAUSE_MS);
}

search.addEventListener("input", typed);
search.addEventListener("compositionend", typed);
byId("kinds").addEventListener("change", filter);
byId("clear").addEventListener("click", () => startOver());
byId("more").addEventListener("click", showMore);
addEventListener("popstate", followAddress);

document.addEventListener("click", ({ target }) => {
  if (target.dataset.cards) {
    location.hash = target.value;
    startOver(target);
    byId("finder").scrollIntoView();
  }
  const linked = target.hash && byId(target.hash.slice(1));
  if (linked && byId("months").contains(linked)) {
    startOver();
    for (let fold = linked; (fold = fold.closest("details")); fold = fold.parentElement) {
      fold.open = true;
    }
  }
});

// Some previews run no script. There, controls that would do nothing stay out of sight.
for (const control of all("#finder, nav a, [data-cards]")) control.hidden = false;
followAddress();
