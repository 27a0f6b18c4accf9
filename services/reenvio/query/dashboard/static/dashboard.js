// Comforts only: every page and form works without this file.
"use strict";

const root = document.documentElement;

/** Replace each [data-live] part of the page with what the server has for it now. */
async function refresh() {
  const response = await fetch(location.href);
  if (response.redirected) return location.reload(); // signed out meanwhile
  const fresh = new DOMParser().parseFromString(await response.text(), "text/html");
  const focused = document.activeElement.id;
  for (const part of document.querySelectorAll("[data-live]")) {
    const update = fresh.getElementById(part.id);
    if (update && !update.isEqualNode(part)) part.replaceWith(update);
  }
  document.getElementById(focused)?.focus({ preventScroll: true });
}

/** Keep refreshing for as long as a part asks for it. A failed try is simply followed by the next. */
function poll() {
  const seconds = document.querySelector("[data-poll]")?.dataset.poll;
  if (!seconds) return;
  setTimeout(() => (document.hidden ? poll() : refresh().then(poll, poll)), seconds * 1000);
}

/** The server writes and reads times in the zone that this cookie names. */
function tellZone() {
  const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
  const cookie = `reenvio_zone=${zone}`;
  if (document.cookie.split("; ").includes(cookie)) return;
  document.cookie = `${cookie}; path=/dashboard; max-age=31536000; samesite=lax`;
  if (zone !== root.dataset.zone && document.querySelector("main [data-live]")) refresh();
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

// A count holds only for the window that was counted.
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

// Addresses of filtered lists name only the filters in use.
document.querySelector(".filters form")?.addEventListener("formdata", ({ formData }) => {
  for (const [name, value] of [...formData]) if (!value) formData.delete(name);
});

root.classList.toggle("can-copy", "clipboard" in navigator);
tellZone();
poll();
