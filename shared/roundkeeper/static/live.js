// Keeps a page up to date without a reload. It asks less often while nothing changes.
//
// A private page asks the api for news since its `tag`. A public one reads only the file that is `published`, which
// caches answer. In the match's other language it is made by the api, and is fetched when that file's tag is new.
"use strict";
(() => {
  const live = document.getElementById("live");
  const { address, published, stage, pace } = live.dataset;
  const offline = document.getElementById("offline");
  const QUICKEST = 3000;
  const SLOWEST = pace === "chat" ? 6000 : 90000;
  const IDLE = 30 * 60 * 1000;
  const parts = (page) => [...page.querySelectorAll("[data-live]")];
  const content = (part) => part.innerHTML.replace(/ data-(now|passed)="[^"]*"|<span class="countdown">.*?<\/span>/g, "");
  const shown = new Map(parts(document).map((part) => [part.id, content(part)]));
  let tag = live.dataset.tag ?? "1";
  let pause = QUICKEST;
  let lastSign = Date.now();
  let leaving = false;
  let timer;

  // Null if there is no page to be had.
  async function read(from) {
    const answer = await fetch(from).catch(() => null);
    if (leaving) return null;
    offline.hidden = Boolean(answer);
    if (!answer || answer.status === 204 || answer.status >= 429) return null;
    const page = new DOMParser().parseFromString(await answer.text(), "text/html");
    return { page, next: page.getElementById("live")?.dataset, isRefused: !answer.ok };
  }

  async function news() {
    if (!published) return read(`${address}${address.includes("?") ? "&" : "?"}live=${tag}`);
    const file = await read(published);
    if (published === address || !file || file.isRefused) return file;
    return file.next && file.next.tag !== tag ? read(address) : null;
  }

  async function refresh() {
    const found = await news();
    if (!found) return false;
    const { page, next, isRefused } = found;
    if (next?.stage !== stage) {
      // The parts of another stage do not belong on this page. draft.js may have a better way to leave.
      const event = new CustomEvent("roundkeeper:leaving", { cancelable: true, detail: { isRefused } });
      if (!leaving && document.dispatchEvent(event)) {
        leaving = true;
        location.replace(address);
      }
      return false;
    }
    tag = next.tag ?? tag;
    const changed = parts(page).filter((part) => shown.has(part.id) && shown.get(part.id) !== content(part));
    for (const part of changed) {
      shown.set(part.id, content(part));
      const old = document.getElementById(part.id);
      const opened = [...old.querySelectorAll("details")].map((one) => one.open);
      part.querySelectorAll("details").forEach((one, index) => (one.open = opened[index] ?? one.open));
      old.replaceChildren(...part.childNodes);
    }
    if (changed.length) document.dispatchEvent(new Event("roundkeeper:live"));
    return changed.length > 0;
  }

  async function poll() {
    if (document.hidden || leaving || Date.now() - lastSign > IDLE) return void (timer = null);
    const changed = await refresh().catch(() => false);
    if (changed) lastSign = Date.now();
    later(changed || !offline.hidden ? QUICKEST : Math.min(SLOWEST, pause * 1.4));
  }

  function later(wait) {
    clearTimeout(timer);
    pause = Math.max(wait, QUICKEST);
    if (pace !== "none") timer = setTimeout(poll, wait);
  }

  function wake() {
    lastSign = Date.now();
    later(0);
  }

  later(QUICKEST);
  for (const type of ["visibilitychange", "roundkeeper:deadline", "roundkeeper:posted"]) document.addEventListener(type, wake);
  for (const type of ["online", "offline"]) addEventListener(type, wake);
  for (const type of ["pointerdown", "keydown"]) {
    document.addEventListener(type, () => (timer ? (lastSign = Date.now()) : wake()));
  }
  addEventListener("pageshow", (event) => event.persisted && ((leaving = false), wake()));
  document.addEventListener("roundkeeper:gone", () => (leaving = true));

  if (document.forms.seen) fetch(document.forms.seen.action, { method: "POST", redirect: "manual" }).catch(() => {});
})();
