// Joins the rules of draft.js to the player's page: tells them what happens, does their effects, and shows their view.
"use strict";
document.addEventListener("DOMContentLoaded", () => {
  const byId = (id) => document.getElementById(id);
  const { phase, owner, sides, refilled, action, address } = byId("live").dataset;
  const form = document.forms.move ?? document.forms.note;
  const parts = new FormParts(form, JSON.parse(sides));
  const PREFIX = `draft ${owner} `;
  const ANSWER_MS = 35000;
  let state = Drafts.start(phase);
  let isStored = true;
  let shownNotices;
  let retry;

  const standing = () => JSON.parse(byId("stands")?.dataset.move ?? '{"fields": {}}');
  const announce = (name) => document.dispatchEvent(new Event(`roundkeeper:${name}`));

  // `cause` is the browser's own event, which an effect may prevent.
  function dispatch(type, details, cause) {
    const before = state, move = standing(), name = crypto.getRandomValues(new Uint32Array(4)).join("-");
    const page = { now: Date.now(), name, isStored, standing: move, parts: parts.all(move.fields) };
    state = Drafts.next(state, { type, page, ...details });
    store([...Object.keys(before.drafts), ...(details?.stored ?? []).map(({ id }) => id)], before.drafts);
    for (const effect of state.effects) effects[effect.type](effect, cause);
    show(Drafts.view(state));
  }

  // Storage. Each draft has an item of its own, so that two tabs do not write over each other.

  function withStorage(use) {
    try {
      return use(localStorage);
    } catch {
      isStored = false;
    }
  }

  function store(known, before) {
    withStorage((storage) => {
      for (const [id, draft] of Object.entries(state.drafts)) {
        if (JSON.stringify(draft) !== JSON.stringify(before[id])) storage.setItem(PREFIX + id, JSON.stringify(draft));
      }
      for (const id of known) if (!state.drafts[id]) storage.removeItem(PREFIX + id);
    });
  }

  function stored() {
    const names = (storage) => Object.keys(storage).filter((name) => name.startsWith(PREFIX));
    return withStorage((storage) => names(storage).map((name) => JSON.parse(storage.getItem(name)))) ?? [];
  }

  // Effects

  async function ask(fields) {
    try {
      const request = { method: "POST", headers: { accept: "application/json" }, body: new URLSearchParams(fields) };
      const answer = await fetch(action, { ...request, signal: AbortSignal.timeout?.(ANSWER_MS) });
      return answer.ok ? await answer.json() : answer.status < 429 ? {} : null;
    } catch {
      return null;
    }
  }

  const effects = {
    fill: ({ part, fields }) => dispatch("filled", { part, isWhole: parts.fill(part, fields) }),
    send: async ({ fields }) => dispatch("answered", { answer: await ask(fields) }),
    check: async ({ fields }) => dispatch("checked", { answer: await ask(fields) }),
    prevent: (_, cause) => cause.preventDefault(),
    remove: ({ id }) => byId(id)?.remove(),
    poll: () => announce("posted"),
    leave: () => announce("gone"),
    wait({ ms }) {
      clearTimeout(retry);
      retry = setTimeout(() => dispatch("woken"), ms);
    },
    go(to) {
      announce("gone");
      location.replace(to.address ?? address);
    },
    // The fields go with this request alone, since Back may bring the form up again.
    submit({ fields }) {
      const add = ({ formData }) => Object.entries(fields).forEach(([name, value]) => formData.set(name, value));
      form.addEventListener("formdata", add, { once: true });
      announce("gone");
      form.submit();
    },
  };

  // The view

  function say(element, key) {
    const text = element.dataset[key] ?? "";
    if (element.textContent !== text) element.textContent = text;
    element.hidden = !text;
  }

  function drawNotice({ id, html, text, isInForm, mayPutBack }) {
    const notice = byId("draft-notice").content.firstElementChild.cloneNode(true);
    if (html) notice.firstElementChild.innerHTML = html;
    for (const other of notice.querySelectorAll(isInForm ? ".not-in-form" : ".in-form")) other.remove();
    notice.querySelector(":scope > .voice").textContent = text;
    notice.querySelector(".put-back").hidden = !mayPutBack;
    notice.addEventListener("click", ({ target }) => {
      if (target.matches("button")) dispatch(target.matches(".put-back") ? "putBack" : "dismissed", { id });
    });
    return notice;
  }

  function show({ message, difference, isOvertaken, isRestored, isBusy, notices }) {
    say(byId("sending"), message);
    if (shownNotices !== JSON.stringify(notices)) byId("unsent").replaceChildren(...notices.map(drawNotice));
    shownNotices = JSON.stringify(notices);
    byId("unsent").hidden = !notices.length;
    if (form) isBusy ? form.setAttribute("aria-busy", "true") : form.removeAttribute("aria-busy");
    if (!document.forms.move) return;
    say(byId("differs"), difference);
    byId("differs").className = difference === "same" ? "hint" : "note warn";
    byId("overtaken").hidden = !isOvertaken;
    byId("restored").hidden = !isRestored;
  }

  // Events

  form?.addEventListener("submit", (event) => {
    const button = event.submitter, pressed = button?.name ? { [button.name]: button.value } : {};
    if (pressed.confirmed) pressed.sent = new FormData(form).get("sent");
    const part = [pressed.page_act, pressed.send, pressed.sent].find((one) => one in parts.sides) ?? "move";
    dispatch("submitted", { part, pressed }, event);
  });
  for (const type of ["input", "change"]) {
    document.addEventListener(type, ({ target }) => {
      if (parts.isFilling || !form || !(target.form === form || form.contains(target))) return;
      dispatch("edited", { part: parts.partOf(target.name) });
    });
  }
  document.addEventListener("click", ({ target }) => target.matches(".discard") && dispatch("discarded"));
  document.addEventListener("roundkeeper:leaving", (event) => dispatch("leaving", event.detail, event));
  addEventListener("online", () => dispatch("woken"));
  if (form) new MutationObserver(() => dispatch("redrawn")).observe(form, { childList: true, subtree: true });

  // The pages that came after this one may have sent, changed or discarded its drafts. Then it starts afresh.
  addEventListener("pageshow", ({ persisted }) => {
    if (!persisted) return;
    const drafts = stored(), ids = (all) => all.map(({ id }) => id).sort().join();
    const isAsking = state.sending || state.checks.asked;
    if (!isStored || isAsking || ids(drafts) === ids(Object.values(state.drafts))) return dispatch("returned");
    for (const part of Object.keys(state.own)) parts.fill(part, standing().fields);
    state = Drafts.start(phase);
    dispatch("opened", { stored: drafts });
  });

  dispatch("opened", { stored: stored(), refilled });
  // Else the browser would bring back fields of its own on Back, whatever has become of them.
  if (form && isStored) form.setAttribute("autocomplete", "off");
  // The form has come back from the server. From here on it is a draft like any other.
  if (refilled !== undefined) history.replaceState(null, "", address);
});
