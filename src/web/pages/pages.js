// Every page works without this. It keeps a typed report on the phone until the server has it.
"use strict";

// Storage can be full or switched off, and a report must still be sent.
function stored(use) {
  try {
    return use(localStorage);
  } catch {
    return null;
  }
}

function keepDrafts(form) {
  const { key, text, location: place } = form.elements;
  const prefix = `xunjian-draft:${form.dataset.owner}:`; // so the next user is not shown it
  const banner = document.getElementById("draft");
  const own = [...form.querySelectorAll("[name^='field:']")]; // the site's own fields
  const forget = () => stored((all) => all.removeItem(prefix + key.value));

  function save() {
    const fields = Object.fromEntries(own.map((each) => [each.name, each.value]));
    const draft = JSON.stringify({ text: text.value, place: place.value, fields });
    if (text.value.trim()) stored((all) => all.setItem(prefix + key.value, draft));
    else forget();
  }

  function renewKey() {
    const [random] = crypto.getRandomValues(new Uint32Array(1));
    key.value = key.value.slice(0, 8) + random.toString(16).toUpperCase().padStart(8, "0");
  }

  const name = stored((all) => Object.keys(all).find((each) => each.startsWith(prefix)));
  const draft = name && stored((all) => JSON.parse(all.getItem(name)));
  // A call for help is about here and now, so an older draft stays out of it.
  if (draft && !text.value && location.pathname === "/report") {
    [key.value, text.value, place.value] = [name.slice(prefix.length), draft.text, draft.place];
    for (const each of own) each.value = (draft.fields || {})[each.name] || "";
    banner.hidden = false;
  }
  form.addEventListener("input", save);
  form.addEventListener("reset", () => {
    forget();
    renewKey();
    banner.hidden = true;
  });
  return save;
}

function show(...nodes) {
  document.getElementById("notices").replaceChildren(...nodes);
  scrollTo(0, 0);
}

const prepared = (id) => document.getElementById(id).content.cloneNode(true);

async function send(form, button) {
  const body = new FormData(form);
  body.set("do", button);
  let bytes = body.getAll("photos").reduce((sum, photo) => sum + photo.size, 0);
  if (bytes > form.dataset.photoBytes) {
    if (button !== "urgent") return show(prepared("too-large"));
    body.delete("photos"); // they must not hold up a call for help
    bytes = 0;
  }
  const waiting = new AbortController();
  setTimeout(() => waiting.abort(), 20000 + bytes / 8); // milliseconds, at 8 KB a second
  try {
    const reply = await fetch("/report", { method: "POST", body, signal: waiting.signal });
    if (reply.redirected && /^\/(sent\/|round$)/.test(new URL(reply.url).pathname)) {
      form.reset(); // acknowledged: only now does the draft go
      return location.assign(reply.url);
    }
    if (reply.status === 401 && button !== "urgent" && stored((all) => all.length)) {
      const here = encodeURIComponent(location.pathname + location.search);
      return location.assign(`/sign-in?next=${here}`);
    }
    const page = new DOMParser().parseFromString(await reply.text(), "text/html");
    show(...page.getElementById("notices").childNodes);
  } catch {
    show(prepared(button === "urgent" ? "unsent-urgent" : "unsent"));
  }
}

const report = document.querySelector("#report[data-owner]");
const saveDraft = report && keepDrafts(report);

// One tap sends a form once. Urgent is never held back by a send that hangs.
document.addEventListener("submit", async (event) => {
  const form = event.target;
  const button = event.submitter ? event.submitter.value : "send";
  if (form.method !== "post") return;
  if (form.classList.contains("busy") && button !== "urgent") return event.preventDefault();
  form.classList.add("busy");
  if (form !== report) return setTimeout(() => form.classList.remove("busy"), 5000);
  event.preventDefault();
  saveDraft();
  await send(form, button);
  form.classList.remove("busy");
});

// Scan a label, be asked to sign in, scan the sign-in code: the label's place is still wanted.
const next = document.querySelector("#sign-in [name=next]");
if (next) {
  stored((all) => {
    const [wanted, at] = JSON.parse(all.getItem("xunjian-next")) || [];
    if (next.value !== "/") all.setItem("xunjian-next", JSON.stringify([next.value, Date.now()]));
    else if (Date.now() - at < 10 * 60 * 1000) next.value = wanted;
  });
} else {
  stored((all) => all.removeItem("xunjian-next"));
}
