// The transitions of static/draft.js, with no browser. test_draft.py runs this file.
"use strict";
const assert = require("node:assert/strict");
const { readFileSync } = require("node:fs");
const { test } = require("node:test");

const source = readFileSync(`${__dirname}/../../shared/roundkeeper/static/draft.js`, "utf8");
const Drafts = new Function(`${source}; return Drafts`)();
const NO_MOVE = { fields: {}, base: "none", stands: false };
const standing = (text) => ({ fields: { text }, base: `base of ${text}`, stands: true });
let count = 0;

function frozen(value) {
  if (value && typeof value === "object") Object.values(Object.freeze(value)).forEach(frozen);
  return value;
}

// A page whose form has one box for each part. `next` gets frozen arguments, so it fails if it changes them.
class Tab {
  constructor({ phase = "1", stored = [], move = NO_MOVE, boxes, refilled, isStored = true } = {}) {
    Object.assign(this, { move, isStored, state: Drafts.start(phase), effects: [] });
    this.boxes = boxes ?? { text: move.fields.text ?? "", note: "" };
    this.on("opened", { stored, refilled });
  }

  get view() { return Drafts.view(this.state); }
  get stored() { return Object.values(this.state.drafts); }
  last(type) { return this.effects.findLast((one) => one.type === type); }

  on(type, details) {
    const parts = Object.entries(this.boxes).map(([name, value]) => [
      name === "text" ? "move" : name,
      { fields: { [name]: value }, prose: value ? [name] : [], differs: value !== (this.move.fields[name] ?? "") },
    ]);
    const page = { now: ++count, name: `n${count}`, isStored: this.isStored, standing: this.move, parts: Object.fromEntries(parts) };
    this.state = Drafts.next(frozen(this.state), frozen({ type, page, ...details }));
    for (const effect of this.state.effects) {
      this.effects.push(effect);
      if (effect.type !== "fill") continue;
      const name = effect.part === "move" ? "text" : effect.part;
      this.boxes[name] = effect.fields[name] ?? "";
      this.on("filled", { part: effect.part, isWhole: Object.keys(effect.fields).every((one) => one === name) });
    }
    return this;
  }

  type(text, part = "move") {
    this.boxes[part === "move" ? "text" : part] = text;
    return this.on("edited", { part });
  }

  send(part = "move") { return this.on("submitted", { part, pressed: part === "move" ? {} : { page_act: part } }); }
  answer(answer) { return this.on("answered", { answer }); }
  verdict(answer) { return this.on("checked", { answer }); }
  get key() { return this.last("send").fields.key; }

  learn(move) {
    this.move = move;
    return this.on("redrawn");
  }

  reload(options) { return new Tab({ stored: this.stored, move: this.move, ...options }); }
}

test("a change is a draft until it is undone", () => {
  const tab = new Tab({ move: standing("old") });
  assert.equal(tab.view.difference, "same");
  assert.equal(tab.type("new").view.difference, "differs");
  assert.deepEqual(tab.stored.map(({ fields, base }) => [fields, base]), [[{ text: "new" }, "base of old"]]);
  assert.deepEqual([tab.type("old").stored, tab.view.difference], [[], "same"]);
});

test("a reload puts each part's draft back, and discarding the move keeps the note", () => {
  const tab = new Tab().type("move").type("psst", "note").reload();
  assert.deepEqual([tab.boxes, tab.view.isRestored, tab.view.difference], [{ text: "move", note: "psst" }, true, "unsent"]);
  assert.equal(tab.stored.length, 2);
  assert.deepEqual([tab.on("discarded").boxes, tab.view.isRestored], [{ text: "", note: "psst" }, false]);
});

test("a move that has arrived leads to its receipt and leaves no draft", () => {
  const tab = new Tab().type("move").send();
  assert.deepEqual(tab.last("send").fields, { text: "move", key: tab.key, round: "1" });
  tab.answer({ arrived: tab.key, receipt: "/receipt" });
  assert.deepEqual([tab.stored, tab.last("go").address, tab.view.isBusy], [[], "/receipt", true]);
});

test("a second press while the first is under way sends nothing", () => {
  const tab = new Tab().type("move").send().send();
  assert.deepEqual(["send", "prevent"].map((type) => tab.effects.filter((one) => one.type === type).length), [1, 2]);
});

test("a repeat keeps its key, and a changed move gets a new one", () => {
  const tab = new Tab().type("move").send().answer(null), first = tab.key;
  assert.equal(tab.send().answer(null).key, first);
  assert.notEqual(tab.type("other").send().key, first);
});

test("with no answer the page asks ever less often, until it hears that the move was lost", () => {
  const tab = new Tab().type("move").send().answer(null);
  assert.deepEqual([tab.view.message, tab.view.difference, tab.view.isBusy], ["unanswered", "unknown", false]);
  for (let tries = 0; tries < 20; tries++) tab.on("woken").verdict(null);
  const waits = tab.effects.filter(({ type }) => type === "wait").map(({ ms }) => ms);
  assert.deepEqual([waits[0], waits[1], waits.at(-1)], [2000, 2800, 60000]);
  assert.equal(tab.last("check").fields.page_requests, tab.key);
  tab.on("woken").verdict({ state: "differs" });
  assert.deepEqual([tab.view.message, tab.view.difference, tab.boxes.text], ["notArrived", "unsent", "move"]);
});

test("a move whose answer was lost gets its receipt in a later round", () => {
  const sent = new Tab().type("move").send().answer(null), tab = sent.reload({ phase: "2" });
  assert.equal(tab.last("check").fields.round, "1");
  tab.verdict({ state: "same", arrived: sent.key, receipt: "/receipt" });
  assert.deepEqual([tab.stored, tab.last("go").address, tab.boxes.text], [[], "/receipt", ""]);
});

test("what was typed after a request that arrived remains a draft of the new standing move", () => {
  const tab = new Tab().type("move").send().answer(null).type("move, and more").on("woken");
  tab.verdict({ arrived: tab.key, receipt: "/receipt", base: "base of move" }).learn(standing("move"));
  assert.deepEqual([tab.last("go"), tab.boxes.text], [undefined, "move, and more"]);
  assert.deepEqual([tab.view.difference, tab.view.isOvertaken], ["differs", false]);
});

test("a verdict that comes while a request is under way is not believed", () => {
  const tab = new Tab().type("move").send().answer(null).on("woken").send().verdict({ state: "differs" });
  assert.deepEqual([tab.view.message, tab.view.difference], ["", "unknown"]);
});

test("a note that has arrived empties its box alone", () => {
  const tab = new Tab().type("move").type("psst", "note").send("note");
  tab.answer({ arrived: tab.key, receipt: null });
  assert.deepEqual([tab.boxes, tab.view.isBusy], [{ text: "move", note: "" }, false]);
  assert.deepEqual([Boolean(tab.last("poll")), tab.last("remove").id], [true, "error"]);
});

test("a refused move goes to the server as a plain form, and comes back as one draft", () => {
  const sent = new Tab().type("move").send().answer({});
  assert.deepEqual(sent.last("submit").fields, { key: sent.key });
  const tab = sent.reload({ boxes: { text: "move" }, refilled: sent.key });
  assert.deepEqual([tab.stored.length, tab.view.difference, tab.view.notices], [1, "unsent", []]);
  assert.equal(sent.on("returned").view.isBusy, false);
});

test("a late move loads the next round, where the server's version of it fills the form", () => {
  const late = new Tab().type("move").send().answer({ isLate: true });
  assert.deepEqual(late.last("go"), { type: "go" });
  const tab = late.reload({ phase: "2" }).verdict({ state: "missed", fields: { text: "carried" }, notice: "Missed" });
  assert.deepEqual([tab.boxes.text, tab.view.notices.map(({ html, isInForm }) => [html, isInForm])], ["carried", [["Missed", true]]]);
  assert.deepEqual(tab.send().answer({ arrived: tab.key, receipt: "/receipt" }).stored, []);
});

test("a draft whose round waits for an interlude is kept in silence", () => {
  const tab = new Tab().type("move").reload({ phase: "1-penalty-1" }).verdict({ state: "held" });
  assert.deepEqual([tab.stored.length, tab.view.notices, tab.boxes.text], [1, [], ""]);
});

test("an old draft hides no newer move, and putting it back sets the form's own draft aside", () => {
  const tab = new Tab().type("old").reload({ move: standing("new") }).verdict({ state: "differs" });
  assert.deepEqual([tab.boxes.text, tab.view.notices.map(({ text }) => text)], ["new", ["old"]]);
  tab.type("third").on("putBack", { id: tab.view.notices[0].id }).verdict({ state: "differs" });
  assert.deepEqual([tab.boxes.text, tab.view.notices.map(({ text }) => text)], ["old", ["third"]]);
  assert.equal(tab.on("dismissed", { id: tab.view.notices[0].id }).stored.length, 1);
});

test("of two tabs' drafts the newer fills the form, and the other is told even offline", () => {
  const stored = [...new Tab().type("first").stored, ...new Tab().type("second").stored];
  const tab = new Tab({ stored }).verdict(null);
  assert.deepEqual([tab.boxes.text, tab.view.notices.map(({ text }) => text)], ["second", ["first"]]);
});

test("an untouched form follows another device, and a touched one says that it was overtaken", () => {
  assert.equal(new Tab().learn(standing("theirs")).boxes.text, "theirs");
  const tab = new Tab().type("mine").learn(standing("theirs"));
  assert.deepEqual([tab.boxes.text, tab.view.isOvertaken, tab.last("remove").id], ["mine", true, "receipt"]);
  assert.deepEqual(tab.learn(standing("mine")).stored, []);
});

test("a move that a ruling has made void becomes a draft", () => {
  const tab = new Tab({ move: standing("void") }).learn(NO_MOVE);
  assert.deepEqual([tab.boxes.text, tab.view.difference, tab.stored.length], ["void", "unsent", 1]);
});

test("the text of a part that has left the form is shown, and cannot be put back", () => {
  const tab = new Tab().type("psst", "note");
  delete tab.boxes.note;
  assert.deepEqual(tab.on("redrawn").view.notices.map(({ text, mayPutBack }) => [text, mayPutBack]), [["psst", false]]);
});

test("a draft that storage would not bring back goes to the server before the page is loaded anew", () => {
  const leaving = (options, isRefused) => new Tab(options).type("move").on("leaving", { isRefused }).last("submit")?.fields;
  assert.deepEqual([leaving({}, false), leaving({}, true)], [undefined, { page_act: "keep" }]);
  assert.deepEqual(leaving({ isStored: false }, false), { page_act: "keep" });
  assert.deepEqual(new Tab({ isStored: false }).type("move").send().effects, [{ type: "leave" }]);
});

test("the page is not loaded anew while a request waits for its answer", () => {
  assert.deepEqual(new Tab().type("move").send().on("leaving", {}).state.effects, [{ type: "prevent" }]);
});
