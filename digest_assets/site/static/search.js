// Search runs in the browser, on Pagefind's static index. Results are written as text, never as markup.

const PAGE = 10;
const AROUND = 18; // words shown on each side of a match
const TITLE_WORD = /^zq.*zq\.?$/;
const NEWEST = "newest"; // A large index is in parts by date, and the catalogue names the older ones.
const [form, status, suggested, results, more, template] = ["search", "status", "suggested", "results", "more", "result"]
  .map((id) => document.getElementById(id));
const root = form.dataset.root;

let catalogue;
let pagefind;
let found = [];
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

// Pagefind answers a word that no post has with its longest known beginning ("is" for "istio"), and one that it knows
// with every longer word too. In quotes it gives only that word's own forms.
async function withWord(word, filters, isUnfinished) {
  const exact = await search(`"${word}"`, { filters });
  if (exact.length || !isUnfinished || (await search(`"${word}"`)).length) return exact;
  const begun = await search(word, { filters });
  return begun.length && matchedWords(await begun[0].data()).some((each) => each.startsWith(bare(word))) ? begun : [];
}

async function matching(words, filters) {
  const parts = (words.match(/"[^"]+"|[^\s"]+/g) ?? []).map((part) => part.replaceAll('"', "")).filter(bare);
  if (!parts.length) return [];
  const each = await Promise.all(parts.map((part, at) => withWord(part, filters, at === parts.length - 1)));
  const ids = each.map((results) => new Set(results.map((result) => result.id)));
  const ranked = distinct([...each[0], ...(await search(parts.join(" "), { filters }))]);
  return ranked.filter(({ id }) => ids.every((set) => set.has(id))).sort((one, other) => other.score - one.score);
}

async function find(words, filters, named) {
  if (!words) return newestFirst(filters);
  const exact = await titled(words, filters);
  if (!named || (filters.topic && filters.topic !== named.key)) {
    return distinct([...exact, ...(await matching(words, filters))]);
  }

  // A topic's name or alias: its posts come first. Names as short as Go or R are ordinary words too, so add no more.
  const filed = await newestFirst({ ...filters, topic: named.key });
  const matches = await matching(words, filters);
  const isFiled = new Set(filed.map((result) => result.id));
  const both = matches.filter((result) => isFiled.has(result.id));
  const rest = filed.filter(({ id }) => !both.some((result) => result.id === id));
  return distinct([...exact, ...both, ...rest, ...(words.length > 2 ? matches : [])]);
}

const bare = (word) => spelled(word).replace(/[^\p{L}\p{N}]+/gu, "");
const matchedWords = ({ content, locations }) => locations.map((at) => bare(content.split(/\s+/)[at] ?? ""));

const marked = (text, words) =>
  text.split(/(\s+)/).map((textContent) => {
    const isMatch = bare(textContent) && words.includes(bare(textContent));
    return isMatch ? Object.assign(document.createElement("mark"), { textContent }) : textContent;
  });

// The overview, unless a match lies elsewhere: in the summary, or among the authors and topics.
function passage(data, words) {
  const { title, overview = "", company } = data.meta;
  const shown = `${title} ${overview} ${company}`.split(/\s+/).map(bare);
  const at = data.locations.find((_, nth) => !shown.includes(words[nth]) && !TITLE_WORD.test(words[nth]));
  if (at === undefined) return overview;
  const all = data.content.split(/\s+/).filter((word) => !TITLE_WORD.test(word));
  const [from, to] = [Math.max(0, at - AROUND), at + AROUND];
  let text = `${from ? "… " : ""}${all.slice(from, to).join(" ")}${to < all.length ? " …" : ""}`;
  for (const [word, name] of Object.entries(catalogue.names)) text = text.replaceAll(word, name);
  return text;
}

function card(data) {
  const { meta, filters, raw_url: path } = data;
  const [element, words] = [template.content.cloneNode(true), matchedWords(data)];
  const link = element.querySelector("a");
  const publishers = decodeURIComponent((meta.link ?? "").replace(/../g, "%$&"));
  link.href = /^https?:/i.test(publishers) ? publishers : root + path.slice(1);
  link.append(...marked(meta.title, words));
  element.querySelector(".meta b").append(...marked(meta.company, words));
  element.querySelector(".meta span").textContent = meta.date;
  element.querySelector(".text").append(...marked(passage(data, words), words));
  element.querySelector(".foot").textContent = filters.origin?.[0] ?? "";
  return element;
}

const load = (some) => Promise.all(some.map(async (result) => card(await result.data())));

async function run(shown = PAGE) {
  const mine = ++turn;
  const asked = [...new FormData(form)].filter(([, value]) => value.trim());
  history.replaceState({ shown }, "", asked.length ? `?${new URLSearchParams(asked)}` : location.pathname);
  const { q = "", ...filters } = Object.fromEntries(asked);
  const words = spelled(q);
  const named = words && catalogue.topics.find(({ name, aliases }) => [name, ...aliases].map(spelled).includes(words));
  const answer = asked.length ? await find(words, filters, named) : [];
  const cards = await load(answer.slice(0, shown));
  if (mine !== turn) return;

  found = answer;
  const count = (number) => `${number} ${number === 1 ? "post" : "posts"}`;
  status.textContent = asked.length ? `${count(found.length)} found.` : `${count(catalogue.articles)} to search.`;
  suggested.replaceChildren();
  if (named) {
    const link = { href: `${root}topics/${encodeURIComponent(named.key)}/`, textContent: `Topic: ${named.name}` };
    suggested.append(Object.assign(document.createElement("a"), link));
  }
  results.replaceChildren(...cards);
  more.hidden = found.length <= shown;
}

async function showMore() {
  const [mine, before] = [turn, results.childElementCount];
  const cards = await load(found.slice(before, before + PAGE));
  if (mine !== turn || before !== results.childElementCount) return;
  results.append(...cards);
  history.replaceState({ shown: results.childElementCount }, "");
  more.hidden = found.length <= results.childElementCount;
}

// The index is replaced whole from time to time, which leaves an open page asking for files that are gone.
const FAILED = "Search could not be loaded. Check your connection, and reload the page.";
const guarded = (action) => () => action().catch(() => (status.textContent = FAILED));

async function start() {
  const response = await fetch(`${root}pagefind/catalogue.json`, { cache: "no-cache" });
  catalogue = await response.json();
  if (!catalogue.articles) {
    status.textContent = "The search index has not been built yet.";
    return;
  }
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

  // Back returns to as many results, at the same place.
  const { shown, top } = history.state ?? {};
  results.addEventListener("click", () => history.replaceState({ ...history.state, top: scrollY }, ""));
  if (!top) q.focus();
  await run(shown);
  if (top) scrollTo(0, top);
}

await guarded(start)();
