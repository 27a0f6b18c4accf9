// Progressive enhancement only: every page and form works without this file.
"use strict";

const root = document.documentElement;
const { site, signIn, owner } = root.dataset;
const QUIETLY = { headers: { "X-Refresh": "1" }, redirect: "manual" };
let isPressing = false;
let hasTyped = false;

function announce(id) {
  const message = document.getElementById(id);
  message.textContent = message.dataset.text;
  message.hidden = false;
}

/** False if the sign-in has ended, or another tab has replaced it. The page then reloads, unless that would lose text. */
function isStillSignedIn(response) {
  if (response.type !== "opaqueredirect" && (response.headers.get("X-Sign-In") ?? signIn) === signIn) return true;
  if (hasTyped || "posted" in root.dataset || document.getElementById("secret")) announce("other-sign-in");
  else location.reload();
  return false;
}

/** Make a node like its fresh copy. A link or a form stays in place for as long as it leads to the same address. */
function update(node, fresh) {
  if (node.isEqualNode(fresh)) return;
  const differs = (name) => node.getAttribute(name) !== fresh.getAttribute(name);
  if (node.nodeName !== fresh.nodeName || !node.attributes || ["id", "href", "action"].some(differs)) {
    return node.replaceWith(fresh);
  }
  if (node.matches("form, [data-copy]") && !differs("data-copy")) return;
  for (const name of node.getAttributeNames()) if (!fresh.hasAttribute(name)) node.removeAttribute(name);
  for (const { name, value } of fresh.attributes) if (differs(name)) node.setAttribute(name, value);
  updateChildren(node, [...fresh.childNodes]);
}

/** Children are paired by their kind and id, in order, so that one which comes or goes leaves the others in place. */
function updateChildren(node, wanted) {
  const old = [...node.childNodes];
  const kind = (each) => (each.attributes ? `${each.nodeName} ${each.getAttribute("id")}` : "text");
  for (const fresh of wanted) {
    const place = fresh.attributes ? old.findIndex((each) => kind(each) === kind(fresh)) : old[0]?.attributes ? -1 : 0;
    if (place < 0 || !old.length) node.insertBefore(fresh, old[0] ?? null);
    else {
      for (const gone of old.splice(0, place)) gone.remove();
      update(old.shift(), fresh);
    }
  }
  for (const gone of old) gone.remove();
}

/** Bring each [data-live] part of the page up to date, unless something is being pressed or asked. */
async function refresh() {
  if ("posted" in root.dataset) return;
  const response = await fetch(location.href, QUIETLY);
  if (!isStillSignedIn(response)) return;
  if (!response.ok) throw new Error(`HTTP ${response.status}`);
  document.getElementById("stale").hidden = true;
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  if (isPressing || document.querySelector(":popover-open")) return;
  const focused = document.activeElement.id;
  for (const part of document.querySelectorAll("[data-live]")) {
    const fresh = page.getElementById(part.id);
    if (fresh) update(part, fresh);
  }
  document.getElementById(focused)?.focus({ preventScroll: true });
}

/** Keep refreshing while the page has a [data-poll] element, even after a refresh fails. */
function poll() {
  const seconds = document.querySelector("[data-poll]")?.dataset.poll;
  if (!seconds) return;
  setTimeout(() => (document.hidden ? poll() : refresh().catch(() => announce("stale")).then(poll)), seconds * 1000);
}

/** Store the browser's time zone in a cookie. The server formats and parses times in that zone. */
function setZoneCookie() {
  const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
  const cookie = `reenvio_zone=${zone}`;
  if (document.cookie.split("; ").includes(cookie)) return;
  document.cookie = `${cookie}; path=${site}; max-age=31536000; samesite=lax`;
  if (zone !== root.dataset.zone && document.querySelector("main [data-live]:not(#platform-pause)")) refresh().catch(() => {});
}

/** A form that is sent just as its sign-in ends comes back filled in, once the same user has signed in again. */
function saveDraft(form) {
  const fields = Object.fromEntries(new FormData(form));
  sessionStorage.draft = JSON.stringify({ page: location.pathname, signIn, owner, fields });
}

function restoreDraft() {
  if (!sessionStorage.draft || !signIn || "refused" in root.dataset) return;
  const draft = JSON.parse(sessionStorage.draft);
  const form = document.querySelector("[data-draft]");
  delete sessionStorage.draft;
  if (!form || draft.page !== location.pathname || draft.owner !== owner || draft.signIn === signIn) return;
  for (const control of form.querySelectorAll("[name]:not([name=csrf])")) {
    const text = draft.fields[control.name];
    if (control.type === "checkbox") control.checked = text !== undefined;
    else control.value = text ?? control.value;
    if (control.matches("details :is(input, textarea)") && control.value) control.closest("details").open = true;
  }
  announce("draft");
  hasTyped = true;
}

/** A browser may load a page that it only expects to be opened. That must not spend the link. */
function usePortalLink(form) {
  if (document.prerendering) document.addEventListener("prerenderingchange", () => form.requestSubmit());
  else form.requestSubmit();
}

async function copy(button) {
  await navigator.clipboard.writeText(JSON.parse(button.dataset.copy));
  const label = (button.dataset.label ??= button.textContent);
  button.textContent = button.dataset.copied;
  setTimeout(() => (button.textContent = label), 1500);
}

document.addEventListener("click", ({ target }) => {
  if (target.matches("[data-copy]")) copy(target);
});

document.addEventListener("keydown", (event) => {
  const search = document.getElementById("search");
  if (event.key !== "/" || !search || event.target.matches("input, textarea, select")) return;
  event.preventDefault();
  search.select();
});

for (const name of ["pointerdown", "pointerup", "pointercancel", "contextmenu"]) {
  document.addEventListener(name, () => (isPressing = name === "pointerdown"));
}

document.addEventListener("input", ({ target }) => {
  hasTyped ||= target.matches("[data-draft] *");
  // A count is valid only for what was counted.
  if (target.matches("#counted *")) document.querySelector("#count button")?.setAttribute("disabled", "");
});

function checkSignIn() {
  if (signIn && !document.hidden) fetch(`${site}/sign-in`, { ...QUIETLY, method: "HEAD" }).then(isStillSignedIn, () => {});
}
document.addEventListener("visibilitychange", checkSignIn);
window.addEventListener("focus", checkSignIn);

// Going back can bring a page with what was typed before leaving it. Filters must show the address's own values.
window.addEventListener("pageshow", ({ persisted }) => {
  if (persisted) document.querySelectorAll("form[autocomplete=off]").forEach((form) => form.reset());
});

// A browser ignores the `autofocus` of a form's first mistake if the address has a fragment.
window.addEventListener("load", () => {
  if (location.hash) document.querySelector("[aria-invalid], [role=alert][autofocus]")?.focus();
});

// A double click must not add two endpoints or rotate a secret twice.
document.addEventListener("submit", (event) => {
  if (event.target.method !== "post") return;
  if (event.target.matches("[data-draft], #count:has(~ [data-draft])")) saveDraft(document.querySelector("[data-draft]"));
  if (event.target.ariaBusy) event.preventDefault();
  event.target.ariaBusy = "true";
  setTimeout(() => (event.target.ariaBusy = null), 5000);
});

// Leave empty filters out of a list's URL.
document.querySelector(".filters form")?.addEventListener("formdata", ({ formData }) => {
  for (const [name, value] of [...formData]) if (!value) formData.delete(name);
});

root.classList.toggle("can-copy", "clipboard" in navigator);
setZoneCookie();
poll();
const portal = document.querySelector("form#portal");
if (portal) usePortalLink(portal);
else restoreDraft();
