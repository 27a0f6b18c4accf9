// Progressive enhancement only: every page and form works without this file.
"use strict";

const root = document.documentElement;
const { site, signIn, owner, panels } = root.dataset; // `panels` is set only in a frame
const QUIETLY = { headers: { "X-Refresh": "1", ...(panels && { "X-Framed": "1" }) }, redirect: "manual" };
const storage = openStorage();
let isPressing = false;
let hasTyped = false;

function announce(id) {
  const message = document.getElementById(id);
  message.textContent = message.dataset.text;
  message.hidden = false;
}

/** False if the sign-in has ended, or another tab has replaced it. The page then reloads, unless that would lose text. */
function isStillSignedIn(response) {
  const current = response.type === "opaqueredirect" ? "none" : (response.headers.get("X-Sign-In") ?? signIn);
  if (current === signIn) return true;
  const hasSecret = document.getElementById("secret");
  if (panels && (current === "none" || !hasSecret)) leaveToSignIn();
  else if (hasTyped || "posted" in root.dataset || hasSecret) announce("other-sign-in");
  else location.reload();
  return false;
}

/** In a frame, go to the page that tells the panel. The next sign-in comes back here, with what was typed. */
function leaveToSignIn() {
  const form = document.querySelector("[data-draft]");
  if (form && (hasTyped || "posted" in root.dataset)) saveDraft(form);
  const next = "posted" in root.dataset && !form ? site : location.pathname + location.search;
  location.replace(`${site}/sign-in?${new URLSearchParams({ next, owner })}`);
}

/** The browser delivers only the message whose origin is the panel's. */
function tellPanel(reason) {
  for (const origin of panels.split(" ")) parent.postMessage({ type: "sign_in_ended", reason }, origin);
}

/** A new tab has none of the frame's cookies, so it is opened by a portal link. Failing that, the frame goes there. */
async function openInNewTab(event) {
  const link = event.target.closest("a[href]");
  const wantsTab = event.button === 1 || (event.button === 0 && (event.ctrlKey || event.metaKey || event.shiftKey || link?.target));
  if (!wantsTab || !link?.href.startsWith(location.origin + site)) return;
  event.preventDefault();
  const response = await fetch(`${site}/new-tab`, QUIETLY).catch(() => null);
  const next = new URLSearchParams({ next: link.pathname + link.search });
  if (!response?.ok || !open(`${await response.text()}?${next}`)) location.assign(link.href);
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
  const cookie = `reenvio_zone${panels ? "_framed" : ""}=${zone}`;
  if (document.cookie.split("; ").includes(cookie)) return;
  document.cookie = `${cookie}; path=${site}; max-age=31536000; samesite=${panels ? "none; secure; partitioned" : "lax"}`;
  if (zone !== root.dataset.zone && document.querySelector("main [data-live]:not(#platform-pause)")) refresh().catch(() => {});
}

/** A browser may deny a frame its storage. Drafts are then not kept. */
function openStorage() {
  try {
    return sessionStorage ?? {};
  } catch {
    return {};
  }
}

/** A form that is sent just as its sign-in ends comes back filled in, once the same user has signed in again. */
function saveDraft(form) {
  const fields = Object.fromEntries(new FormData(form));
  storage.draft = JSON.stringify({ page: location.pathname, signIn, owner, fields });
}

function restoreDraft() {
  if (!storage.draft || !signIn || "refused" in root.dataset) return;
  const draft = JSON.parse(storage.draft);
  const form = document.querySelector("[data-draft]");
  delete storage.draft;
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
  if (parent !== window) form.elements.framed.value = "1"; // over plain HTTP the server cannot tell
  if (document.prerendering) document.addEventListener("prerenderingchange", () => form.requestSubmit());
  else form.requestSubmit();
}

/** The older way to copy, which needs neither HTTPS nor the panel's permission. */
function copyByCommand(text) {
  const fill = (event) => {
    event.clipboardData.setData("text/plain", text);
    event.preventDefault();
  };
  document.addEventListener("copy", fill);
  const isCopied = document.execCommand("copy");
  document.removeEventListener("copy", fill);
  return isCopied;
}

async function copy(button) {
  const text = JSON.parse(button.dataset.copy);
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    if (!copyByCommand(text)) return;
  }
  const label = (button.dataset.label ??= button.textContent);
  button.textContent = button.dataset.copied;
  setTimeout(() => (button.textContent = label), 1500);
}

document.addEventListener("click", ({ target }) => {
  if (target.matches("[data-copy]")) copy(target);
  if (target.id === "renew") tellPanel("requested");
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

if (panels && signIn) {
  setInterval(checkSignIn, 10_000);
  for (const name of ["click", "auxclick"]) document.addEventListener(name, openInNewTab);
}

// Going back can bring a page with what was typed before leaving it. Filters must show the address's own values.
window.addEventListener("pageshow", ({ persisted }) => {
  if (persisted) document.querySelectorAll("form[autocomplete=off]").forEach((form) => form.reset());
});

// A browser ignores the `autofocus` of a form's first mistake in a frame, or if the address has a fragment.
window.addEventListener("load", () => {
  if (panels || location.hash) document.querySelector("[aria-invalid], [role=alert][autofocus]")?.focus();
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

root.classList.add("can-copy");
setZoneCookie();
poll();
const ended = document.getElementById("ended");
if (ended) tellPanel(ended.dataset.reason);
const portal = document.querySelector("form#portal");
if (portal) usePortalLink(portal);
else restoreDraft();
