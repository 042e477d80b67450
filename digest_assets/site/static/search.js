// Search runs in the browser, on the files that render/search.py describes. Results are written as text, never as markup.

const PAGE = 10;
const PREFIX = 3; // the letters that choose a word's file
const QUESTION = 3; // from this many words on, half of them will do when no post has them all
const MOST_READ = 200; // cards, to check a phrase
const CONTRACTION = /\w+n['’]t\b|(?<=\w)['’](s|m|d|re|ve|ll)\b/gi;
const [form, status, suggested, results, more, template] = ["search", "status", "suggested", "results", "more", "result"]
  .map((id) => document.getElementById(id));
const root = form.dataset.root;

let catalogue, wordPattern, pages;
let shown = PAGE;
let turn = 0; // Answers can arrive out of order; only those to the latest question are shown.
const files = new Map();

async function download(path, options) {
  const response = await fetch(`${root}search/data/${path}.json`, options);
  if (!response.ok) throw new Error(response.statusText);
  return response.json();
}

function file(part, name) {
  const path = `${part.folder}/${name}`;
  if (!files.has(path)) files.set(path, download(path));
  return files.get(path);
}

const plain = (text) => text.normalize("NFKD").replace(/[\u0300-\u036f]/g, "").normalize("NFC").toLowerCase();
const wordsOf = (text) => plain(text).match(wordPattern) ?? [];

// The index holds words as they were written, so that an unfinished one is found too. Their forms meet here.
const stem = (word) =>
  word
    .replace(/(?<=..)ie[sd]$/, "y")
    .replace(/(?<=..[^s])s$/, "")
    .replace(/(?<=[aeiouy].*)(?<=...)(ing|ed)$/, "")
    .replace(/(?<=...)e$/, "")
    .replace(/(?<=..)([a-z])\1$/, "$1");

// How well a word of a post answers a typed one, from 0 to 1.
function fit(term, word) {
  if (word === term.word) return 1;
  if (!word.startsWith(term.word.slice(0, PREFIX))) return 0;
  if (term.word.endsWith("++") && word.startsWith(term.word)) return 1;
  if (term.isQuoted) return 0;
  if (stem(word) === term.stem) return 0.8;
  return term.isUnfinished && term.word.length >= PREFIX && word.startsWith(term.word) ? 0.3 : 0;
}

// Each post that has the key, or a key beside it that `fits`, with its weight.
async function lookUp(key, fits = (other) => Number(other === key)) {
  const chosen = [...key].slice(0, /^[=#@]/.test(key) ? Infinity : PREFIX);
  const hash = chosen.reduce((sum, letter) => (sum * 131 + letter.codePointAt(0)) % 1000003, 0);
  const found = new Map();
  await Promise.all(catalogue.parts.map(async (part) => {
    const lists = await file(part, `words-${hash % Math.ceil(part.posts / catalogue.postsPerFile.words)}`);
    for (const [word, pairs] of Object.entries(lists)) {
      const share = fits(word);
      for (let at = 0, post = part.first; share && at < pairs.length; at += 2) {
        post += pairs[at];
        found.set(post, Math.max(found.get(post) ?? 0, share * pairs[at + 1]));
      }
    }
  }));
  return found;
}

async function cardOf(post) {
  const part = catalogue.parts.findLast(({ first }) => first <= post);
  const [at, size] = [post - part.first, catalogue.postsPerFile.cards];
  const cards = await file(part, `cards-${Math.floor(at / size)}`);
  const [link, title, company, authors, date, overview, summary, origin] = cards[at % size];
  return { link, title, company, authors, date, overview, summary, origin };
}

function parse(typed) {
  const pieces = typed.split(/["“”]/).map((piece, at) => (at % 2 ? piece : piece.replace(CONTRACTION, "")));
  const all = pieces.flatMap((piece, at) => wordsOf(piece).map((word) => ({ word, stem: stem(word), isQuoted: at % 2 })));
  if (all.length && /[\p{L}\p{N}+.]$/u.test(typed)) Object.assign(all.at(-1), { isUnfinished: true, isQuoted: false });
  const telling = all.filter(({ word }) => !catalogue.functionWords.includes(word));
  const phrases = pieces.filter((_, at) => at % 2 && at < pieces.length - 1).map(wordsOf).filter((words) => words[1]);
  return { terms: telling.length ? telling : all, phrases };
}

// A topic's name or alias also finds the posts that are filed under it, which may never use the word.
async function withPosts(term) {
  const topic = !term.isQuoted && pages.get(term.word)?.find((page) => page.kind === "Topic");
  const [posts, filed] = await Promise.all([lookUp(term.word, (word) => fit(term, word)), topic ? lookUp(`#${topic.key}`) : []]);
  const onlyFiled = new Set();
  for (const [post] of filed) {
    if (!posts.has(post)) onlyFiled.add(post);
    posts.set(post, (posts.get(post) ?? 0) + 1);
  }
  return { ...term, posts, topic, onlyFiled };
}

// The posts that have `least` of the terms, the best first. A rare word counts most.
function ranked(terms, least, allows) {
  const scores = new Map();
  for (const { posts } of terms) {
    const rarity = Math.log(1 + catalogue.articles / posts.size);
    for (const [post, weight] of posts) {
      const [score, count] = scores.get(post) ?? [0, 0];
      scores.set(post, [score + (rarity * weight) / (weight + 3), count + 1]);
    }
  }
  const hasQuoted = (post) => terms.every(({ isQuoted, posts }) => !isQuoted || posts.has(post));
  return [...scores]
    .filter(([post, [, count]]) => count >= least && allows(post) && hasQuoted(post))
    .sort((one, other) => other[1][0] - one[1][0] || other[0] - one[0])
    .map(([post]) => post);
}

// The readings of what was typed, from the strictest: its terms, how many a post needs, and what to tell the reader.
function* readings(terms) {
  const [before, last] = [terms.slice(0, -1), terms.at(-1)];
  // Java is not the start of JavaScript, unless nothing else is found.
  if (last.isUnfinished && pages.has(last.word)) yield [[...before, { ...last, isUnfinished: false }], terms.length];
  const isBarelyBegun = last.isUnfinished && last.word.length < PREFIX && before.length;
  if (!isBarelyBegun || !/^[a-z]+$/.test(last.word)) yield [terms, terms.length];
  if (isBarelyBegun) yield [last.word[1] ? [...before, { ...last, isOptional: true }] : before, before.length];
  if (terms.length >= QUESTION) yield [terms, Math.ceil(terms.length / 2), " None has every word."];
}

async function find({ q = "", topic, company }) {
  const filters = await Promise.all([topic && `#${topic}`, company && `@${company}`].filter(Boolean).map((key) => lookUp(key)));
  const allows = (post) => filters.every((posts) => posts.has(post));
  const query = parse(q);
  if (!query.terms.length) {
    const newestFirst = [...(filters[0] ?? [])].sort((one, other) => other[1] - one[1] || other[0] - one[0]);
    return { posts: newestFirst.map(([post]) => post).filter(allows), terms: [] };
  }

  let [posts, terms, note] = [[], [], ""];
  for (const [reading, least, remark = ""] of readings(query.terms)) {
    terms = await Promise.all(reading.map(withPosts));
    const hasTheRest = (post) => !terms.at(-1).isOptional || terms.every((term) => term.isOptional || term.posts.has(post));
    posts = ranked(terms, least, (post) => allows(post) && hasTheRest(post));
    note = remark;
    if (posts.length) break;
  }
  if (query.phrases.length) {
    if (posts.length > MOST_READ) note = ` Only the ${MOST_READ} likeliest were checked for the phrase.`;
    const cards = await Promise.all(posts.slice(0, MOST_READ).map(cardOf));
    const texts = cards.map((card) => [card.title, card.company, card.authors, card.overview, card.summary].map(spaced).join("|"));
    posts = posts.filter((_, at) => query.phrases.every((words) => texts[at]?.includes(` ${words.join(" ")} `)));
  }
  const titled = [...(await lookUp(`=${wordsOf(q).join("")}`)).keys()].filter(allows);
  const named = !q.includes('"') && pagesFor(q).find((page) => page.kind === "Topic");
  const filed = named ? await lookUp(`#${named.key}`) : new Map();
  const first = [...posts.filter((post) => filed.has(post)), ...[...filed.keys()].reverse().filter(allows)];
  return { posts: [...new Set([...titled, ...first, ...posts])], terms, note, named };
}

const spaced = (text) => ` ${wordsOf(text).join(" ")} `;
const pagesFor = (text) => pages.get(wordsOf(text).join(" ")) ?? [];

// The pages whose names are among the words, the longest name first.
function offered(typed) {
  const [words, found] = [wordsOf(typed).slice(0, 30), []];
  for (let length = Math.min(words.length, 4); length; length--) {
    for (let at = 0; at + length <= words.length; at++) {
      const name = words.slice(at, at + length).join(" ");
      if (length === words.length || !catalogue.functionWords.includes(name)) found.push(...(pages.get(name) ?? []));
    }
  }
  return [...new Set(found)].slice(0, 4);
}

const element = (tag, properties) => Object.assign(document.createElement(tag), properties);
const termsIn = (text, terms) => terms.filter((term) => wordsOf(text).some((word) => fit(term, word)));
const marked = (text, terms) =>
  text.split(/([^\s,;:()"“”/—]*[^\s,;:()"“”/—.!?])/).map((piece) => {
    return termsIn(piece, terms).length ? element("mark", { textContent: piece }) : piece;
  });

// The overview, or the summary's sentence that has more of the words. A match in neither is named.
async function result(post, { terms, named }) {
  const [card, view] = [await cardOf(post), template.content.cloneNode(true)];
  const sentences = [...new Intl.Segmenter("en", { granularity: "sentence" }).segment(card.summary)];
  const sought = terms.filter((term) => !termsIn(card.title, [term]).length);
  const passage = sentences.map(({ segment }) => segment.trim()).reduce((best, sentence) => {
    return termsIn(sentence, sought).length > termsIn(best, sought).length ? sentence : best;
  }, card.overview);
  const byline = termsIn(card.authors, terms).length ? `${card.company} · ${card.authors}` : card.company;
  const unseen = sought.filter((term) => term.posts.has(post) && !termsIn(`${byline} ${passage}`, [term]).length);
  const inText = unseen.filter((term) => !term.onlyFiled.has(post)).map(({ word }) => `“${word}”`);
  const topics = unseen.filter((term) => term.onlyFiled.has(post)).map(({ topic }) => topic.name);
  if (named && !terms.every((term) => term.posts.has(post))) topics.push(named.name);
  const notes = [
    card.origin,
    inText.length && `Matches ${inText.join(", ")} elsewhere in the post`,
    topics.length && `Filed under ${[...new Set(topics)].join(", ")}`,
  ];
  const link = view.querySelector("a");
  link.href = /^https?:/i.test(card.link) ? card.link : root + card.link;
  link.append(...marked(card.title, terms));
  view.querySelector(".meta b").append(...marked(byline, terms));
  view.querySelector(".meta span").textContent = card.date;
  view.querySelector(".text").append(...marked(passage, terms));
  view.querySelector(".foot").textContent = notes.filter(Boolean).join(" · ");
  return view;
}

async function run() {
  const mine = ++turn;
  const asked = [...new FormData(form)].filter(([, value]) => value.trim());
  history.replaceState({ shown }, "", asked.length ? `?${new URLSearchParams(asked)}` : location.pathname);
  const answer = await find(Object.fromEntries(asked));
  const cards = await Promise.all(answer.posts.slice(0, shown).map((post) => result(post, answer)));
  if (mine !== turn) return;

  const count = (number) => `${number} ${number === 1 ? "post" : "posts"}`;
  const isBarelyBegun = answer.terms.at(-1)?.word.length < PREFIX;
  const advice = isBarelyBegun ? " Keep typing." : ` Try other words${asked[1] ? ", or no filter" : ""}.`;
  const note = answer.posts.length ? (answer.note ?? "") : advice;
  status.textContent = asked.length ? `${count(answer.posts.length)} found.${note}` : `${count(catalogue.articles)} to search.`;
  suggested.replaceChildren(...offered(form.elements.q.value).map(({ kind, folder, key, name }) => {
    return element("a", { href: `${root}${folder}/${encodeURIComponent(key)}/`, textContent: `${kind}: ${name}` });
  }));
  results.replaceChildren(...cards);
  more.hidden = answer.posts.length <= shown;
}

async function readCatalogue() {
  catalogue = await download("catalogue", { cache: "no-cache" });
  files.clear();
  wordPattern = new RegExp(catalogue.word, "gu");
  catalogue.parts.reduce((first, part) => (part.first = first) + part.posts, 0);
  pages = new Map();
  for (const [kind, folder] of [["Technology", "technologies"], ["Topic", "topics"]]) {
    for (const { key, name, aliases = [] } of catalogue[folder]) {
      const page = { kind, folder, key, name };
      for (const each of [name, ...aliases]) pages.set(wordsOf(each).join(" "), [...pagesFor(each), page]);
    }
  }
}

const fail = () => (status.textContent = "Search could not be loaded. Check your connection, and reload the page.");
// A refresh replaces parts of the index, which leaves an open page asking for files that are gone.
const answer = () => run().catch(() => readCatalogue().then(run)).catch(fail);

async function start() {
  await readCatalogue();
  const { q, topic, company } = form.elements;
  topic.append(...catalogue.topics.map(({ key, name }) => new Option(name, key)));
  company.append(...catalogue.companies.map((name) => new Option(name, name)));
  for (const field of [q, topic, company]) field.value = new URLSearchParams(location.search).get(field.name) ?? "";

  let timer;
  form.addEventListener("input", () => {
    shown = PAGE;
    clearTimeout(timer);
    timer = setTimeout(answer, 150);
  });
  form.addEventListener("submit", (event) => event.preventDefault());
  more.addEventListener("click", () => {
    shown += PAGE;
    answer();
  });
  form.hidden = false;

  // Back returns to as many results, at the same place.
  const top = history.state?.top;
  shown = history.state?.shown ?? PAGE;
  results.addEventListener("click", () => history.replaceState({ ...history.state, top: scrollY }, ""));
  if (!top) q.focus();
  await answer();
  if (top) scrollTo(0, top);
}

await start().catch(fail);
