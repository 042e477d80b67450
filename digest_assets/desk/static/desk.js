// Every form works without this. It keeps the editor's place and unsaved words while the page is drawn anew.
const all = (selector, within = document) => [...within.querySelectorAll(selector)];
const desk = () => document.getElementById("desk");
const fields = (within) => all("textarea, select, input:not([type=hidden], [type=file])", within);
const saved = (field) =>
  field.options ? (all("option", field).find((option) => option.defaultSelected) ?? field.options[0]).value : field.defaultValue;
const isAltered = (field) => (field.type === "checkbox" ? field.checked : field.value !== saved(field));
const unsaved = () => all("form.words").flatMap(fields).filter(isAltered);
let busy = false;
let unheard = null; // a button that was pressed while another's work was being saved
let asDrawn = desk().innerHTML;

function say(text, how = "replaceChildren") {
  const message = Object.assign(document.createElement("p"), { className: "toast refusal", textContent: text });
  document.getElementById("said")[how](message);
}

function show(html, done) {
  const page = new DOMParser().parseFromString(html, "text/html");
  const fresh = page.getElementById("desk");
  if (!fresh) return say(html);
  const typed = fields(desk()).filter((field) => field.id && field.form !== done && isAltered(field));
  const open = all("details[id][open]").filter((details) => !(details.matches(".closes") && details.contains(done)));
  const focused = document.activeElement;
  const near = [focused.id, focused.closest("details")?.querySelector("summary").id, focused.closest("li[id]")?.id];
  const heir = focused.closest("li[id]")?.nextElementSibling?.id;
  asDrawn = fresh.innerHTML;
  desk().replaceWith(fresh);
  for (const details of open) document.getElementById(details.id)?.setAttribute("open", "");
  for (const { id, value, checked } of typed) Object.assign(document.getElementById(id) ?? {}, { value, checked });
  for (const id of focused === document.body ? [] : [...near, heir, "main"]) {
    const element = id && document.getElementById(id);
    element?.focus?.({ preventScroll: true });
    if (element && document.activeElement === element) break;
  }
  return page;
}

document.addEventListener("submit", async (event) => {
  const form = event.target;
  if (form.getAttribute("method") !== "post") return;
  event.preventDefault();
  if (busy) return void (unheard = event.submitter.getAttribute("aria-label") ?? event.submitter.textContent.trim());
  const [waiting] = unsaved();
  if (waiting && form.matches(".final")) {
    waiting.closest("details")?.setAttribute("open", "");
    waiting.focus();
    return say("You have words that are not saved yet. Save them first, so that they count.");
  }
  const button = event.submitter;
  const label = button.textContent;
  const body = new FormData(form, button);
  busy = true;
  document.body.setAttribute("aria-busy", "true");
  button.textContent = button.dataset.doing ?? label;
  try {
    const response = await fetch(location.href, { method: "POST", body });
    if (new URL(response.url).pathname !== location.pathname) return location.assign(response.url);
    const page = show(await response.text(), response.ok ? form : null);
    if (page) document.getElementById("said").replaceChildren(...page.getElementById("said").children);
  } catch {
    say("The desk does not answer. See that `digest desk` or `digest up` is running, and try again.");
  } finally {
    busy = false;
    button.textContent = label;
    if (unheard) say(`“${unheard}” was not done, since the desk was still saving. Press it again.`, "append");
    unheard = null;
    document.body.removeAttribute("aria-busy");
  }
});

document.addEventListener("click", (event) => event.target.closest(".toast .close")?.closest(".toast").remove());
document.addEventListener("reset", (event) => {
  const details = event.target.closest("details");
  details?.removeAttribute("open");
  details?.querySelector("summary").focus();
});
addEventListener("beforeunload", (event) => unsaved().length && !busy && event.preventDefault());

// The page follows the end of work that the editor set off, but never under their fingers.
setInterval(async () => {
  if (document.hidden || busy) return;
  try {
    const response = await fetch("activity");
    const [, finished, activity] = (await response.text()).match(/^(\d+) (.*)/s);
    document.getElementById("activity").textContent = activity;
    const isTyping = () => busy || unsaved().length || fields(desk()).includes(document.activeElement);
    const drawn = desk();
    if (finished === drawn.dataset.finished || isTyping()) return;
    const html = await (await fetch(location.href)).text();
    const page = new DOMParser().parseFromString(html, "text/html").getElementById("desk");
    if (drawn !== desk() || isTyping()) return;
    // Nor are other words slipped under the Approve button: pressing it then says that they have changed.
    const isUnread = drawn.querySelector("#approve") && page.dataset.wording !== drawn.dataset.wording;
    if (page.innerHTML === asDrawn || (isUnread && !page.querySelector(".failure"))) drawn.dataset.finished = finished;
    else show(html, null);
  } catch {
    document.getElementById("activity").textContent = "The desk does not answer.";
  }
}, 1500);
