// The rules that keep what a player has entered until the server has taken it: `next(state, event)` gives the next
// state, and `view(state)` what the page says. Both are pure. draft-page.js joins them to the page.
//
// A part of the form (parts.js) that differs from what the server holds is a draft. It names its phase, the standing
// move that it started from (`base`) and the requests that sent it, and only the server says what became of those.
"use strict";
const Drafts = (() => {
  const FIRST_RETRY_MS = 2000;
  const LONGEST_RETRY_MS = 60000;
  const REQUESTS_KEPT = 5;

  const start = (phase) => ({
    phase,
    // Each event brings this anew: the time `now`, a random `name`, whether drafts can be stored (`isStored`),
    // the `standing` move, and for each part that the form has (`parts`) its `fields`, `prose` and `differs`.
    page: null,
    standing: null, // The standing move that the form was last brought into line with.
    drafts: {}, // By id. The browser's storage is kept equal to this.
    own: {}, // By part, the id of the draft that the form holds.
    aside: {}, // By id, each other draft's verdict, or null while the server has not been asked.
    filling: {}, // By part, what the form is being filled with: a draft's id and verdict, or {} for the standing move.
    sending: null, // The request that waits for its answer.
    checks: { isWanted: false, waiting: [], asked: null, retryMs: FIRST_RETRY_MS },
    message: "",
    isRestored: false,
    isBusy: false,
    effects: [], // What the page is to do now, in order.
  });

  const isEqual = (one, other) => Object.keys({ ...one, ...other }).every((name) => one[name] === other[name]);
  const ownOf = (s, part) => s.drafts[s.own[part]];
  const isOwn = (s, draft) => s.own[draft.part] === draft.id;
  const differs = (s, part) => Boolean(s.page.parts[part]?.differs);
  const effect = (s, type, details) => s.effects.push({ type, ...details });

  // The drafts. These functions change `s`, which is always the copy that `next` has made.

  function drop(s, draft) {
    if (isOwn(s, draft)) delete s.own[draft.part];
    delete s.drafts[draft.id];
    delete s.aside[draft.id];
  }

  const dropOffered = (s) => Object.values(s.drafts).filter((one) => one.offeredIn).forEach((one) => drop(s, one));

  function putAside(s, part) {
    if (s.own[part]) s.aside[s.own[part]] = null;
    delete s.own[part];
  }

  function keep(s, part) {
    const { fields = {}, prose = [] } = s.page.parts[part] ?? {};
    const id = (s.own[part] ??= `${s.page.name}-${part}`);
    s.drafts[id] ??= { id, part, phase: s.phase, sent: [] };
    return Object.assign(s.drafts[id], { fields, prose, base: s.page.standing.base, at: s.page.now });
  }

  function record(s, part) {
    if (differs(s, part) || ownOf(s, part)?.isUnanswered) keep(s, part);
    else if (s.own[part]) drop(s, ownOf(s, part));
  }

  // A draft of the move fills the form unasked only where it hides no newer move.
  function mayFill(s, { part, phase, base, offeredIn }) {
    if (s.own[part] || s.filling[part] || offeredIn || !s.page.parts[part]) return false;
    return part !== "move" || !s.page.standing.stands || (phase === s.phase && base === s.page.standing.base);
  }

  function take(s, draft, verdict = null) {
    putAside(s, draft.part);
    s.filling[draft.part] = { id: draft.id, verdict };
    effect(s, "fill", { part: draft.part, fields: verdict?.fields ?? draft.fields });
  }

  function fillWithStanding(s, part) {
    s.filling[part] = {};
    effect(s, "fill", { part, fields: s.page.standing.fields });
  }

  // The server has carried out this request of the draft. What was entered after it remains a draft.
  function arrived(s, draft, request, { receipt, base }) {
    const isAll = isEqual(request.fields, draft.fields);
    if (isAll && isOwn(s, draft) && draft.part !== "move") fillWithStanding(s, draft.part);
    const later = draft.sent.slice(draft.sent.findIndex(({ key }) => key === request.key) + 1);
    if (isAll) drop(s, draft);
    else Object.assign(draft, { sent: later, base: base ?? draft.base, isUnanswered: false });
    if (draft.part === "move") dropOffered(s);
    if (receipt && isAll) effect(s, "go", { address: receipt });
    else effect(s, "poll");
    return isAll;
  }

  // Asking the server what has become of the drafts, one at a time

  function checkLater(s) {
    effect(s, "wait", { ms: s.checks.retryMs });
    s.checks.retryMs = Math.min(LONGEST_RETRY_MS, s.checks.retryMs * 1.4);
  }

  function checkNext(s) {
    const { checks } = s;
    while (!checks.asked && !Object.keys(s.filling).length && (checks.waiting.length || checks.isWanted)) {
      if (!checks.waiting.length) {
        checks.waiting = [...Object.values(s.own).filter((id) => s.drafts[id].sent.length), ...Object.keys(s.aside)];
        checks.isWanted = false;
      }
      const draft = s.drafts[checks.waiting.shift()];
      if (!draft) continue;
      const page_requests = draft.sent.map(({ key }) => key).join(" ");
      if (page_requests || draft.part === "move") {
        checks.asked = draft.id;
        effect(s, "check", { fields: { ...draft.fields, page_act: "check", round: draft.phase, page_requests } });
      } else judge(s, draft, {});
    }
  }

  function judge(s, draft, verdict) {
    const request = draft.sent.find(({ key }) => key === verdict.arrived);
    if (draft.isUnanswered) s.message = !request && isOwn(s, draft) ? "notArrived" : "";
    if (request && arrived(s, draft, request, verdict)) return;
    draft.isUnanswered = false;
    if (draft.id in s.aside) place(s, draft, draft.part === "move" ? verdict : {});
    else if (!request && !differs(s, draft.part)) drop(s, draft);
  }

  function place(s, draft, verdict) {
    const isEmpty = draft.part === "move" ? verdict.state === "same" : !draft.prose.length;
    const isCarried = draft.offeredIn && draft.offeredIn !== s.phase && !verdict.isUnlawful;
    if (verdict.state === "held") return;
    if (isEmpty || isCarried || isEqual(draft.fields, ownOf(s, draft.part)?.fields ?? {})) drop(s, draft);
    else if (mayFill(s, draft)) take(s, draft, verdict);
    else s.aside[draft.id] = verdict;
  }

  // The events. An `answer` is null if it is not known what the server has done, and {} for a refusal.

  const handlers = {
    // `refilled` is there if the server has drawn the page with a form that it gave back: that form's key.
    opened(s, { stored, refilled }) {
      if (refilled !== undefined) for (const part of Object.keys(s.page.parts)) record(s, part);
      for (const draft of stored.sort((one, other) => other.at - one.at)) {
        const isHere = draft.phase === s.phase && s.page.parts[draft.part];
        s.drafts[draft.id] = draft;
        if (isHere && draft.sent.some(({ key }) => key === refilled)) drop(s, draft);
        else if (isHere && mayFill(s, draft)) take(s, draft);
        else s.aside[draft.id] = null;
      }
      s.checks.isWanted = true;
    },

    // A move that the form could not take as it was stays aside as well, so that its notice tells it in words.
    filled(s, { part, isWhole }) {
      const { id, verdict } = s.filling[part], draft = s.drafts[id];
      delete s.filling[part];
      if (!draft) return;
      const isAsItWas = isWhole && draft.phase === s.phase;
      Object.assign(keep(s, part), isAsItWas ? { sent: draft.sent, isUnanswered: draft.isUnanswered } : {});
      record(s, part);
      if (part === "move") s.isRestored = true;
      if (isAsItWas || part !== "move") return drop(s, draft);
      draft.offeredIn = s.phase;
      s.aside[id] = verdict;
    },

    edited(s, { part }) {
      record(s, part);
      s.message = "";
    },

    discarded(s) {
      if (s.own.move) drop(s, ownOf(s, "move"));
      dropOffered(s);
      fillWithStanding(s, "move");
      s.message = "";
    },

    putBack(s, { id }) {
      take(s, s.drafts[id], s.aside[id]);
      s.checks.isWanted = true;
    },

    dismissed: (s, { id }) => drop(s, s.drafts[id]),

    // `pressed` is the button's name and value. Without storage the form goes as it does without JavaScript.
    submitted(s, { part, pressed }) {
      if (!s.page.isStored) return effect(s, "leave");
      effect(s, "prevent");
      if (s.sending) return;
      const draft = Object.assign(keep(s, part), { isUnanswered: true });
      // A repeat keeps its key, so that it counts once.
      if (!draft.sent.length || !isEqual(draft.sent.at(-1).fields, draft.fields)) {
        draft.sent = [...draft.sent, { key: s.page.name, fields: draft.fields }].slice(-REQUESTS_KEPT);
      }
      const request = draft.sent.at(-1);
      Object.assign(s, { sending: { id: draft.id, part, request, pressed }, isBusy: true, message: "" });
      for (const id of part === "note" ? ["error"] : ["error", "receipt"]) effect(s, "remove", { id });
      effect(s, "send", { fields: { ...request.fields, ...pressed, key: request.key, round: s.phase } });
    },

    answered(s, { answer }) {
      const { id, part, request, pressed } = s.sending;
      const draft = s.drafts[id] ?? { id, part, fields: request.fields, sent: [] }; // It was discarded meanwhile.
      s.sending = null;
      if (!answer) {
        s.message = "unanswered";
        s.checks.retryMs = FIRST_RETRY_MS;
        checkLater(s);
      } else if (answer.receipt && !isEqual(request.fields, draft.fields)) effect(s, "go", { address: answer.receipt });
      else if (answer.arrived) arrived(s, draft, request, answer);
      else if (answer.isLate && part === "move") effect(s, "go");
      // The server draws a refusal or a question, and keeps the whole form in it.
      else effect(s, "submit", { fields: { ...pressed, key: request.key } });
      s.isBusy = s.effects.some(({ type }) => type === "go" || type === "submit");
    },

    checked(s, { answer }) {
      const draft = s.drafts[s.checks.asked];
      s.checks.asked = null;
      if (!draft || s.sending) return;
      if (answer) return judge(s, draft, answer);
      checkLater(s);
      if (s.aside[draft.id] === null) s.aside[draft.id] = {};
    },

    // The connection may be back.
    woken: (s) => (s.checks.isWanted = true),

    // Back has brought the page out of the browser's memory.
    returned(s) {
      s.isBusy = Boolean(s.sending);
      s.checks.isWanted = true;
    },

    // Something has changed within the form: live.js may have brought another standing move, or taken a part away.
    redrawn(s) {
      const now = s.page.standing, before = s.standing;
      const gone = Object.keys(s.own).filter((part) => !s.page.parts[part] && Object.keys(ownOf(s, part).fields).length);
      for (const part of gone) putAside(s, part);
      s.checks.isWanted ||= gone.length > 0;
      if (JSON.stringify(now) === JSON.stringify(before)) return;
      s.standing = now;
      s.checks.isWanted = true;
      if (now.base !== before.base) effect(s, "remove", { id: "receipt" });
      // A move that a ruling has made void stays in the form, as a draft.
      if (!s.own.move && before.stands && !now.stands) record(s, "move");
      else if (!s.own.move) fillWithStanding(s, "move");
      else if (!ownOf(s, "move").isUnanswered && !differs(s, "move")) drop(s, ownOf(s, "move"));
    },

    // live.js is about to load the page anew. Where no draft would come back from storage, the server gets it.
    leaving(s, { isRefused }) {
      const isHandedOver = Object.keys(s.own).length && (!s.page.isStored || isRefused);
      if (s.sending || isHandedOver) effect(s, "prevent");
      if (!s.sending && isHandedOver) effect(s, "submit", { fields: { page_act: "keep" } });
    },
  };

  function isOvertaken(s) {
    const draft = ownOf(s, "move"), { stands, base } = s.page.standing;
    return Boolean(draft && stands && draft.base !== base && !draft.isUnanswered);
  }

  function next(state, event) {
    const [s, given] = JSON.parse(JSON.stringify([state, event]));
    Object.assign(s, { page: given.page, standing: s.standing ?? given.page.standing, effects: [] });
    handlers[given.type](s, given);
    checkNext(s);
    s.isRestored &&= Boolean(s.own.move) && !isOvertaken(s);
    return s;
  }

  function view(s) {
    const draft = ownOf(s, "move"), { stands } = s.page.standing;
    const ofDraft = draft?.isUnanswered ? "unknown" : stands ? "differs" : "unsent";
    const notice = ([id, verdict]) => {
      const { part, fields, prose, offeredIn } = s.drafts[id], isInForm = offeredIn === s.phase;
      const text = isInForm ? "" : prose.map((name) => fields[name]).join("\n\n");
      return { id, html: verdict.notice, text, isInForm, mayPutBack: !isInForm && part in s.page.parts };
    };
    return {
      message: s.message,
      difference: draft ? ofDraft : stands ? "same" : "",
      isOvertaken: isOvertaken(s),
      isRestored: s.isRestored,
      isBusy: s.isBusy,
      notices: Object.entries(s.aside).filter(([, verdict]) => verdict).map(notice),
    };
  }

  return { start, next, view };
})();
