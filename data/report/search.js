"use strict";

// Months beyond this many matches stay folded, so that a broad search has little to lay out.
const UNFOLDED_MATCHES = 40;
const TYPING_PAUSE_MS = 120;

const byId = (id) => document.getElementById(id);
const plain = (text) => text.normalize("NFKC").toLowerCase();
const months = [...document.querySelectorAll(".month")].map((element) => ({
  element,
  unfolded: element.open,
  articles: [...element.querySelectorAll("article")],
}));
const wordsByArticle = new Map();
let chosenCards = null;
let timer;

function wordsOf(article) {
  if (!wordsByArticle.has(article)) {
    const parts = [...article.querySelectorAll(".own")].map((part) => part.textContent);
    wordsByArticle.set(article, plain(parts.join("\n")));
  }
  return wordsByArticle.get(article);
}

function filter() {
  const terms = plain(byId("search").value).split(/\s+/).filter(Boolean);
  const kind = document.querySelector("[name=kind]:checked").value;
  const narrowed = terms.length > 0 || kind !== "all" || chosenCards !== null;
  const matches = (article) =>
    article.classList.contains(kind) &&
    (!chosenCards || chosenCards.has(article.id.slice(1))) &&
    terms.every((term) => wordsOf(article).includes(term));

  let found = 0;
  for (const { element, unfolded, articles } of months) {
    for (const article of articles) article.hidden = !matches(article);
    const size = articles.filter((article) => !article.hidden).length;
    element.hidden = size === 0;
    element.open = narrowed ? found < UNFOLDED_MATCHES : unfolded;
    element.querySelector(".size").textContent = size;
    found += size;
  }
  byId("found").textContent = found;
  byId("status").hidden = !narrowed;
}

function startOver(cards = null, name = "") {
  byId("search").value = "";
  document.querySelector("[name=kind]").checked = true;
  byId("chosen").textContent = name;
  chosenCards = cards;
  filter();
}

byId("finder").addEventListener("input", () => {
  clearTimeout(timer);
  timer = setTimeout(filter, TYPING_PAUSE_MS);
});
byId("clear").addEventListener("click", () => startOver());

document.addEventListener("click", ({ target }) => {
  if (target.dataset.cards) {
    startOver(new Set(target.dataset.cards.split(" ")), target.dataset.name);
    byId("finder").scrollIntoView();
  }
  const linked = target.hash && byId(target.hash.slice(1));
  const month = linked && linked.closest(".month");
  if (month) {
    if (month.hidden || linked.hidden) startOver();
    month.open = true;
  }
});

// Some previews run no script. There, controls that would do nothing stay out of sight.
const controls = document.querySelectorAll("#finder, nav a, [data-cards]");
for (const control of controls) control.hidden = false;
