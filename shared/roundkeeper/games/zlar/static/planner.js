// Planning a move by tapping the map or by arrow keys. The form's own fields are the only state that is sent.
"use strict";

(() => {
  const root = document.querySelector(".zlar-planner");
  if (!root) return;
  const form = root.closest("form"), pad = root.querySelector(".pad"), words = JSON.parse(root.dataset.words);
  const plan = new ZlarPlan(form, JSON.parse(root.dataset.plan));
  const ARROWS = { ArrowUp: [0, -1], ArrowRight: [1, 0], ArrowDown: [0, 1], ArrowLeft: [-1, 0] };
  let overlay; // There is none on a page that has no board.
  let active; // The tact that the next tap is for; past the last one when the route is complete.
  let heights; // As last drawn, by tact.

  const say = (key, values = {}) => words[key].replace(/\{(\w+)\}/g, (_, name) => values[name]);
  const isDone = () => active > plan.last;
  const after = (tact) => (plan.last ? tact + 1 : 0);
  const afterRoute = () => after(plan.tacts.filter((tact) => !plan.isBlank(tact)).pop() ?? plan.first - 1);
  const settled = () => plan.tacts.filter((tact) => tact < active || !plan.isBlank(tact) || doubted().includes(tact));
  const isTyping = () => form.elements.typed.value.trim() !== "" && !form.elements.read.value;
  const doubted = () => [...root.querySelectorAll(".leg.doubted")].map((leg) => Number(leg.dataset.tact));
  const doubtsOf = (tact) => [...form.querySelectorAll(`[data-doubt="${tact}"]`)];

  // Takes up the route that the fields hold, whoever has filled them.
  function resume() {
    plan.followStart();
    if (!form.elements.typed.value.trim()) forgetReading();
    const unaimed = plan.tacts.find((tact) => plan.passes(tact) && !plan.get("toward", tact));
    active = doubted()[0] ?? unaimed ?? afterRoute();
    show();
  }

  // The player has answered what was in doubt about this tact of a typed move.
  function clearDoubt(tact) {
    const leg = root.querySelector(`.leg.doubted[data-tact="${tact}"]`);
    leg?.classList.remove("doubted");
    for (const mark of [leg?.querySelector(".doubt"), ...doubtsOf(tact)]) mark?.remove();
  }

  // Words that are changed or discarded are no longer those that were read.
  function forgetReading() {
    form.elements.read.value = "";
    plan.tacts.forEach(clearDoubt);
    form.querySelectorAll("#reading, #agree, .zlar-planner #question").forEach((one) => one.remove());
  }

  function targets() {
    if (isDone() || isTyping()) return [];
    if (plan.passes(active)) return plan.lines(active).map((place) => ({ place }));
    const cells = plan.reach(active).map((place) => {
      const closed = plan.trespasses(active, place);
      return { place, closed, label: closed && "!" };
    });
    const rings = active && plan.mayHold(active) ? Object.keys(plan.data.rings) : [];
    return [...cells, ...rings.map((place) => ({ place, label: `${plan.chance(active, place)}%` }))];
  }

  function notes(tact) {
    const cell = plan.cell(tact), ring = plan.ring(tact), found = [];
    if (plan.trespasses(tact, cell)) found.push(["bad", say(`zone_${plan.data.role}`, { cell })]);
    for (const player of plan.meets(tact)) found.push(["warn", say(tact ? "mate" : "mate_enters", { player })]);
    if (ring) found.push(["good", say("shot", { ring, chance: plan.chance(tact, ring) })]);
    if (plan.throws(tact) && !plan.mayHold(tact)) found.push(["warn", say("no_ball")]);
    for (const { ball, height, passer } of tact && !plan.mayHold(tact) ? plan.finds(tact) : []) {
      const chance = plan.data.catch[Number(height !== plan.height(tact))];
      const pass = passer ? `${say("finds_pass", { player: passer })} ` : "";
      found.push(["good", pass + say(`finds_${ball}`, { height, chance })]);
    }
    return found;
  }

  // What is chosen stays enabled, or the browser would leave it out of the post without a word.
  // Cells are added when the master has moved the player since the page was drawn.
  function narrow(select, cells) {
    if (!select) return;
    const offered = [...select.options].map((option) => option.value);
    select.append(...cells.filter((cell) => !offered.includes(cell)).map((cell) => new Option(cell, cell)));
    for (const option of select.options) {
      option.hidden = option.disabled = !option.selected && option.value !== "" && !cells.includes(option.value);
    }
  }

  function write(element, lines) {
    if (element.textContent === lines.map(([, text]) => text).join("")) return;
    const paragraph = ([kind, textContent]) =>
      Object.assign(document.createElement("p"), { className: `note ${kind}`, textContent });
    element.replaceChildren(...lines.map(paragraph));
  }

  function showLeg(leg, tact) {
    const step = leg.querySelector(".step");
    step.disabled = false;
    step.setAttribute("aria-pressed", tact === active);
    narrow(plan.field("to", tact), plan.reach(tact).filter((cell) => !tact || cell !== plan.cell(tact - 1)));
    narrow(plan.field("toward", tact), plan.lines(tact));
    for (const radio of tact ? plan.field("height", tact) : []) {
      radio.disabled = !radio.checked && Math.abs(radio.value - plan.height(tact - 1)) > plan.data.climb;
    }
    for (const option of leg.querySelectorAll('[value^="shoot:"]')) {
      const ring = option.value.slice("shoot:".length);
      option.textContent = say("shoot", { ring, chance: plan.chance(tact, ring) });
    }
    write(leg.querySelector(".notes"), notes(tact));
  }

  function prompt(lit) {
    if (isTyping()) return say("typing");
    if (isDone()) return say("done");
    if (active && doubted().includes(active)) return say("doubt", { tact: active });
    if (!active) return say(plan.last ? "return" : "enter");
    const key = plan.passes(active) ? "aim" : lit.some(({ place }) => place in plan.data.rings) ? "fly_or_shoot" : "fly";
    return say(key, { tact: active });
  }

  function show() {
    const lit = targets(), status = root.querySelector("[role=status]");
    root.classList.toggle("typing", isTyping());
    if (isTyping()) form.elements.typed.closest("details").open = true;
    overlay?.light(lit);
    overlay?.foretell(lit.length ? plan.ahead(active) : []);
    overlay?.trace(isTyping() ? [] : settled(), doubted());
    for (const leg of root.querySelectorAll("[data-tact]")) showLeg(leg, Number(leg.dataset.tact));
    if (status.textContent !== prompt(lit)) status.textContent = prompt(lit);
    root.querySelector(".undo").disabled = !settled().length;
    heights = [0, 1, 2, 3].map((tact) => plan.height(tact));
  }

  // A question is about the move as it was read. Once that is changed, a plain button takes its place.
  function withdrawQuestion() {
    root.querySelector("#question")?.remove();
    root.querySelector("#agree")?.removeAttribute("hidden");
  }

  function changed() {
    withdrawQuestion();
    plan.mend();
    show();
    root.dispatchEvent(new Event("input", { bubbles: true }));
  }

  function pick(place) {
    if (!targets().some((target) => target.place === place)) return;
    if (plan.passes(active)) plan.set("toward", active, place);
    else if (place in plan.data.rings) plan.set("action", active, `shoot:${place}`);
    else {
      if (plan.ring(active)) plan.set("action", active, "");
      // «Вверх» was read as a climb, and the player shows that it was a step on the map.
      if (doubtsOf(active).some(({ dataset }) => dataset.why === "up_or_north") && place !== plan.cell(active)) plan.clear(active);
      plan.fly(active, place);
    }
    const mends = doubted().includes(active);
    clearDoubt(active);
    plan.mend();
    active = mends ? doubted()[0] ?? Math.max(after(active), afterRoute()) : after(active);
    changed();
  }

  function undo() {
    active = settled().pop() ?? plan.first;
    plan.clear(active);
    clearDoubt(active);
    changed();
  }

  function climb(tact, height) {
    plan.set("height", tact, height);
    plan.carryHeight(tact, heights[tact]);
    changed();
  }

  // A way on the screen as a way on the field, which a narrow screen turns.
  function onField(way) {
    const { a, b, c, d } = pad.querySelector(".grass").getScreenCTM().inverse();
    return way && [a * way[0] + c * way[1], b * way[0] + d * way[1]].map((part) => Math.round(part / Math.hypot(a, b)));
  }

  // «Вправо» in a typed move is to the right of the map as the player sees it.
  function notePicture() {
    const { picture } = form.elements;
    if (overlay && !("fixed" in picture.dataset)) picture.value = onField(ARROWS.ArrowRight)[0] ? "upright" : "turned";
  }

  // Arrows slide the entry, over cells that are not allowed if need be.
  function slide(way) {
    let cell = plan.cell(0);
    do cell = plan.shifted(cell, way); while (cell && !plan.data.entries.includes(cell));
    if (cell) plan.fly(0, cell);
    changed();
  }

  pad.addEventListener("click", ({ target }) => {
    const place = target.closest("[data-place]")?.dataset.place;
    if (!place) return;
    pick(place);
    // A lit cell lies over its pieces, and the tap still names them.
    pad.querySelector(`[data-cell="${place}"]`)?.focus({ preventScroll: true });
  });
  pad.addEventListener("keydown", (event) => {
    const way = onField(ARROWS[event.key]), from = () => plan.cell(Math.max(active - 1, 0));
    if (event.altKey || event.ctrlKey || event.metaKey || isTyping()) return;
    if (event.key === "Backspace") undo();
    else if (/^[123]$/.test(event.key)) climb(Math.max(active - 1, plan.first), event.key);
    else if (isDone()) return;
    else if (way && !active) slide(way);
    else if (way) pick(plan.shifted(from(), event.shiftKey ? way.map((step) => step * 2) : way));
    else if (event.key === " " || event.key === "Enter") pick(from());
    else return;
    event.preventDefault();
  });

  root.addEventListener("click", ({ target }) => {
    if (target.matches(".undo")) undo();
    if (!target.matches(".step")) return;
    active = Number(target.closest("[data-tact]").dataset.tact);
    show();
    pad.scrollIntoView({ block: "nearest" });
  });

  // A script that fills the fields says so with an event on the form.
  form.addEventListener("input", ({ target }) => {
    if (target.name === "typed") {
      forgetReading();
      notePicture();
    }
    if (target === form || target.name === "typed") resume();
  });
  form.addEventListener("change", ({ target }) => {
    if (target === form) return resume();
    const [, name, number] = target.name?.match(/^(to|height|action|toward|speed|catch)(\d)$/) ?? [];
    const tact = Number(number);
    if (name) clearDoubt(tact);
    if (name === "height") return climb(tact, target.value);
    if (name === "to" && target.value) plan.fly(tact, target.value);
    if (name === "action" && plan.passes(tact)) active = tact;
    else if (name === "to" || name === "toward" || plan.ring(tact)) active = Math.max(active, after(tact));
    if (name) changed();
  });

  // The form shows the board's map. The board is replaced as teammates move, and the map and warnings follow it.
  function takeMap() {
    const board = document.querySelector(".zlar-board[data-plan]"), data = board && JSON.parse(board.dataset.plan);
    const fits = data?.round === plan.data.round && data.entries.length > 0 === plan.enters;
    document.documentElement.classList.toggle("zlar-planning", fits);
    if (!fits) return false;
    const hadFocus = pad.contains(document.activeElement), scrolled = pad.querySelector(".zlar-frame")?.scrollLeft;
    plan.data = data;
    pad.replaceChildren(board.querySelector(".zlar-view").cloneNode(true));
    overlay = new ZlarOverlay(pad, plan, say("you"));
    pad.querySelector(".zlar-frame").scrollLeft = scrolled ?? offCentre(plan.cell(0));
    if (hadFocus) pad.focus({ preventScroll: true });
    return true;
  }

  // How far a field that is wider than the screen must be scrolled to have this cell in the middle.
  function offCentre(cell) {
    const [spot, frame] = [overlay.at(overlay.lights, cell), pad].map((one) => one.getBoundingClientRect());
    return spot.x - frame.x - frame.width / 2;
  }

  document.addEventListener("roundkeeper:live", () => {
    if (!takeMap()) return;
    plan.followStart();
    show();
  });

  takeMap();
  resume();
  form.querySelector("#reading[autofocus]")?.scrollIntoView();
  const confirm = root.querySelector("#question [name=confirmed]");
  confirm?.closest(".asking").focus({ preventScroll: true });
  confirm?.scrollIntoView({ block: "end" });
})();
