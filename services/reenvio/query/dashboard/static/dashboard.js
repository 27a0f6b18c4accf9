// Progressive enhancement only: every page and form works without this file.
"use strict";

const root = document.documentElement;

/** Replace each [data-live] part of the page with the server's current version. */
async function refresh() {
  const response = await fetch(location.href);
  if (response.redirected) return location.reload(); // the session has ended
  const fresh = new DOMParser().parseFromString(await response.text(), "text/html");
  const focused = document.activeElement.id;
  for (const part of document.querySelectorAll("[data-live]")) {
    const update = fresh.getElementById(part.id);
    if (update && !update.isEqualNode(part)) part.replaceWith(update);
  }
  document.getElementById(focused)?.focus({ preventScroll: true });
}

/** Keep refreshing while the page has a [data-poll] element, even after a refresh fails. */
function poll() {
  const seconds = document.querySelector("[data-poll]")?.dataset.poll;
  if (!seconds) return;
  setTimeout(() => (document.hidden ? poll() : refresh().then(poll, poll)), seconds * 1000);
}

/** Store the browser's time zone in a cookie. The server formats and parses times in that zone. */
function setZoneCookie() {
  const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
  const cookie = `reenvio_zone=${zone}`;
  if (document.cookie.split("; ").includes(cookie)) return;
  document.cookie = `${cookie}; path=/dashboard; max-age=31536000; samesite=lax`;
  if (zone !== root.dataset.zone && document.querySelector("main [data-live]:not(#platform-pause)")) refresh();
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

// A replay's count is valid only for the window that was counted, so editing the form disables the start button.
document.getElementById("window")?.addEventListener("input", () => {
  document.querySelector("#count button")?.setAttribute("disabled", "");
});

// A double click must not add two endpoints or rotate a secret twice.
document.addEventListener("submit", (event) => {
  if (event.target.method !== "post") return;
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
