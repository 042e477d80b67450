// Search runs in the browser, on Pagefind's static index. Results are written as text, never as markup.

const PAGE = 10;
const [form, status, suggested, results, more, template] = ["search", "status", "suggested", "results", "more", "result"]
  .map((id) => document.getElementById(id));
const root = form.dataset.root;

const catalogue = await fetch(`${root}pagefind/catalogue.json`, { cache: "no-cache" })
  .then((response) => response.json())
  .catch(() => ({ articles: 0 }));
let pagefind;
let unseen = [];
let turn = 0; // Answers can arrive out of order; only those to the latest question are shown.

// The index holds "C++" as "cplusplus", and so on.
function spelled(text) {
  for (const [pattern, word] of Object.entries(catalogue.spellings)) {
    text = text.replace(new RegExp(pattern, "gi"), word);
  }
  return text.toLowerCase().replace(/\s+/g, " ").trim();
}

async function find(words, filters, named) {
  const newest = { date: "desc" };
  const search = async (terms, options) => (await pagefind.search(terms, options)).results;
  if (!words) return search(null, { filters, sort: newest });
  if (!named || (filters.topic && filters.topic !== named.key)) return search(words, { filters });

  // A topic's name or alias: its posts come first. Names as short as Go or R match too many ordinary words to add more.
  const filed = await search(null, { filters: { ...filters, topic: named.key }, sort: newest });
  if (words.length <= 2) return filed;
  const seen = new Set(filed.map((result) => result.id));
  const matching = await search(words, { filters });
  const first = matching.filter((result) => seen.has(result.id));
  const all = [...first, ...filed, ...matching];
  return [...new Map(all.map((result) => [result.id, result])).values()];
}

function card({ meta, raw_url: path }) {
  const element = template.content.cloneNode(true);
  Object.assign(element.querySelector("a"), { href: root + path.slice(1), textContent: meta.title });
  element.querySelector(".meta b").textContent = meta.company;
  element.querySelector(".meta span").textContent = meta.date;
  element.querySelector(".text").textContent = meta.overview ?? "";
  return element;
}

const load = (found) => Promise.all(found.slice(0, PAGE).map(async (result) => card(await result.data())));

async function run() {
  const mine = ++turn;
  const asked = [...new FormData(form)].filter(([, value]) => value.trim());
  history.replaceState(null, "", asked.length ? `?${new URLSearchParams(asked)}` : location.pathname);
  const { q = "", ...filters } = Object.fromEntries(asked);
  const words = spelled(q);
  const named = words && catalogue.topics.find(({ name, aliases }) => [name, ...aliases].map(spelled).includes(words));
  const found = asked.length ? await find(words, filters, named) : [];
  const cards = await load(found);
  if (mine !== turn) return;

  const count = (number) => `${number} ${number === 1 ? "post" : "posts"}`;
  status.textContent = asked.length ? `${count(found.length)} found.` : `${count(catalogue.articles)} to search.`;
  suggested.replaceChildren();
  if (named) {
    const link = { href: `${root}topics/${encodeURIComponent(named.key)}/`, textContent: `Topic: ${named.name}` };
    suggested.append(Object.assign(document.createElement("a"), link));
  }
  results.replaceChildren(...cards);
  unseen = found.slice(PAGE);
  more.hidden = !unseen.length;
}

async function showMore() {
  const mine = turn;
  const cards = await load(unseen.splice(0, PAGE));
  if (mine !== turn) return;
  results.append(...cards);
  more.hidden = !unseen.length;
}

// The index is replaced whole from time to time, which leaves an open page asking for files that are gone.
const guarded = (action) => () => action().catch(() => (status.textContent = "Search failed. Reload the page."));

async function start() {
  pagefind = await import(`${root}pagefind/pagefind.js`);
  await pagefind.options({ metaCacheTag: catalogue.version, ranking: { metaWeights: { date: 0, overview: 0 } } });
  const { q, topic, company } = form.elements;
  topic.append(...catalogue.topics.map(({ key, name }) => new Option(name, key)));
  company.append(...catalogue.companies.map((name) => new Option(name, name)));
  for (const field of [q, topic, company]) field.value = new URLSearchParams(location.search).get(field.name) ?? "";

  let timer;
  form.addEventListener("input", () => {
    clearTimeout(timer);
    timer = setTimeout(guarded(run), 150);
  });
  form.addEventListener("submit", (event) => event.preventDefault());
  more.addEventListener("click", guarded(showMore));
  form.hidden = false;
  q.focus();
  await run();
}

if (catalogue.articles) await guarded(start)();
else status.textContent = "The search index has not been built yet.";
