// The fields of a player's form, by part: the move, the team's note, and each of the game's side posts.
"use strict";

class FormParts {
  // `sides` has the names of the fields of each part but the move. A page may have no form.
  constructor(form, sides) {
    this.form = form;
    this.sides = sides;
    this.isFilling = false;
  }

  partOf(name) { return Object.keys(this.sides).find((part) => this.sides[part].includes(name)) ?? "move"; }
  isTick({ type }) { return type === "radio" || type === "checkbox"; }

  controls(part) {
    const isOfRequest = (name) => ["key", "round", "page_base", "page_act", "sent", "confirmed"].includes(name);
    const isEntered = ({ name, type }) => name && !isOfRequest(name) && !["submit", "button"].includes(type);
    return [...(this.form?.elements ?? [])].filter((one) => isEntered(one) && this.partOf(one.name) === part);
  }

  // A hidden field that `fields` does not name is the game's own business.
  settable(part, fields) { return this.controls(part).filter((one) => one.type !== "hidden" || one.name in fields); }

  read(part) {
    const sent = this.controls(part).filter((one) => !this.isTick(one) || one.checked);
    return Object.fromEntries(sent.map((one) => [one.name, one.value]));
  }

  // The names of the boxes in which something is written.
  prose(part) {
    return this.controls(part).filter((one) => one.type === "textarea" && one.value.trim()).map((one) => one.name);
  }

  wanted(control, fields) {
    const value = fields[control.name];
    if (this.isTick(control)) return control.type === "radio" ? control.value === value : Boolean(value);
    return value || (control.options?.[0]?.value ?? "");
  }

  differs(part, fields) {
    const held = (one) => (this.isTick(one) ? one.checked : one.value.normalize("NFC").trim());
    return this.settable(part, fields).some((one) => held(one) !== this.wanted(one, fields));
  }

  // By each part that the form has: what it holds, and whether that differs from these fields.
  all(fields) {
    const names = ["move", ...Object.keys(this.sides)].filter((part) => this.controls(part).length);
    const held = (part) => ({ fields: this.read(part), prose: this.prose(part), differs: this.differs(part, fields) });
    return Object.fromEntries(names.map((part) => [part, held(part)]));
  }

  // False if the form does not offer something that was chosen. The game's scripts hear of it by two events.
  fill(part, fields) {
    for (const control of this.settable(part, fields)) {
      control[this.isTick(control) ? "checked" : "value"] = this.wanted(control, fields);
      if (control.selectedIndex === -1) control.selectedIndex = 0;
    }
    const taken = this.read(part);
    this.isFilling = true;
    for (const type of ["input", "change"]) this.form.dispatchEvent(new Event(type, { bubbles: true }));
    this.isFilling = false;
    return Object.entries(fields).every(([name, value]) => !value || taken[name] === value);
  }
}
