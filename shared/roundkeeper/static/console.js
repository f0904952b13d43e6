// What the master's pages gain from JavaScript: sharing a message, counting the teams, and keeping a set-up form.
"use strict";
(() => {
  for (const button of document.querySelectorAll("[data-share]")) {
    button.hidden = !navigator.share;
    button.addEventListener("click", () => {
      navigator.share({ text: document.getElementById(button.dataset.share).value }).catch(() => {});
    });
  }

  // A tick shows which of many messages have been dealt with.
  document.addEventListener("click", (event) => {
    event.target.closest("[data-copy], [data-share]")?.closest(".letter")?.classList.add("passed");
  });

  const tally = document.getElementById("tally");
  function count() {
    const sides = [...tally.closest("form").querySelector(".sides").querySelectorAll("input")];
    const size = (side) => side.form.querySelectorAll(`.sides [value="${side.value}"]:checked`).length;
    tally.textContent = sides.map((side) => `${side.nextElementSibling.textContent}: ${size(side)}`).join(" · ");
  }
  if (tally) {
    count();
    document.addEventListener("change", count);
  }

  // A page that answered a form cannot be shown again by Back, so the tab keeps what its own form holds.
  const draft = document.querySelector("form[data-draft]");
  const place = `set-up ${location.pathname}`;
  try {
    if (document.querySelector(".letter.own")) sessionStorage.removeItem(place);
    const fields = [...(draft?.elements ?? [])].filter((one) => one.name && one.type !== "hidden");
    const isTick = (one) => one.type === "radio" || one.type === "checkbox";
    const id = (one) => (isTick(one) ? `${one.name}=${one.value}` : one.name);
    const held = (one) => (isTick(one) ? "checked" : "value");
    const kept = (draft?.dataset.draft === "restore" && JSON.parse(sessionStorage.getItem(place))) || {};
    for (const one of fields.filter((one) => id(one) in kept)) one[held(one)] = kept[id(one)];
    const keep = () =>
      sessionStorage.setItem(place, JSON.stringify(Object.fromEntries(fields.map((one) => [id(one), one[held(one)]]))));
    draft?.addEventListener("input", keep);
    draft?.addEventListener("submit", () => {
      keep();
      // Back then asks for this address anew, which the browser does without a warning.
      history.replaceState(null, "");
    });
  } catch {
    // Storage is switched off: the browser's own memory of the form has to do.
  }

  // A link to a folded form unfolds it.
  document.getElementById(location.hash.slice(1))?.closest("details")?.setAttribute("open", "");
})();
