// Search runs in the browser, on Pagefind's static index. Results are written as text, never as markup.

const PAGE = 10;
const NEWEST = "newest"; // A large index is in parts by date, and the catalogue names the older ones.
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

const titleWord = (text) => `zq${[...spelled(text).replace(/[^\p{L}\p{N}]+/gu, "")].slice(0, 48).join("")}zq`;
const distinct = (found) => [...new Map(found.map((result) => [result.id, result])).values()];

const search = async (terms, options) => (await pagefind.search(terms, options)).results;

// Pagefind sorts within each part only, so the parts are asked in turn.
async function newestFirst(filters) {
  let found = [];
  for (const part of [NEWEST, ...catalogue.parts]) {
    found = found.concat(await search(null, { filters: { ...filters, part }, sort: { date: "desc" } }));
  }
  return found;
}

// Stemming would bury a post called "Publications" among all that say "public".
async function titled(words, filters) {
  const near = (await search(titleWord(words), { filters })).slice(0, PAGE);
  const titles = await Promise.all(near.map(async (result) => (await result.data()).meta.title));
  return near.filter((_, at) => titleWord(titles[at]) === titleWord(words));
}

async function find(words, filters, named) {
  if (!words) return newestFirst(filters);
  const exact = await titled(words, filters);
  if (!named || (filters.topic && filters.topic !== named.key)) {
    return distinct([...exact, ...(await search(words, { filters }))]);
  }

  // A topic's name or alias: its posts come first. Names as short as Go or R match too many ordinary words to add more.
  const filed = await newestFirst({ ...filters, topic: named.key });
  const matching = words.length <= 2 ? [] : await search(words, { filters });
  const isFiled = new Set(filed.map((result) => result.id));
  return distinct([...exact, ...matching.filter((result) => isFiled.has(result.id)), ...filed, ...matching]);
}

function card({ meta, filters, raw_url: path }) {
  const element = template.content.cloneNode(true);
  Object.assign(element.querySelector("a"), { href: root + path.slice(1), textContent: meta.title });
  element.querySelector(".meta b").textContent = meta.company;
  element.querySelector(".meta span").textContent = meta.date;
  element.querySelector(".text").textContent = meta.overview ?? "";
  element.querySelector(".foot").textContent = filters.origin?.[0] ?? "";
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
  const ranking = { metaWeights: { date: 0, overview: 0 } };
  const options = (part) => ({ metaCacheTag: catalogue.version, ranking, mergeFilter: { part } });
  await pagefind.options(options(NEWEST));
  for (const part of catalogue.parts) await pagefind.mergeIndex(`${root}pagefind/${part}/`, options(part));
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
