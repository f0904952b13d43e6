// Checks the dice that this page shows, by the recipe in docs/dice.md.
"use strict";
(() => {
  const box = document.getElementById("dice");
  const verdict = document.getElementById("dice-verdict");
  const text = (id) => document.getElementById(id).textContent;
  const bytes = (hex) => Uint8Array.from(hex.match(/../g), (pair) => parseInt(pair, 16));
  const hex = (buffer) => [...new Uint8Array(buffer)].map((byte) => byte.toString(16).padStart(2, "0")).join("");

  async function face(secret, key, sides) {
    if (!(sides >= 1 && sides <= 2 ** 32)) return NaN; // No such die, and the search below would never end.
    for (let n = 0; ; n++) {
      const message = new TextEncoder().encode([box.dataset.match, box.dataset.phase, key, n].join("\n"));
      const number = new DataView(await crypto.subtle.sign("HMAC", secret, message)).getUint32(0);
      if (number < 2 ** 32 - (2 ** 32 % sides)) return (number % sides) + 1;
    }
  }

  // The fingerprint as the previous round's report gave it, when this round had not been played yet.
  async function promised() {
    if (!box.dataset.previous) return [];
    const { next } = await (await fetch(box.dataset.previous)).json();
    return next?.phase === box.dataset.phase ? [next.commitment] : [];
  }

  async function check() {
    if (!/^[0-9a-f]{64}$/.test(text("seed"))) return ["bad", "badSeed"];
    const seed = bytes(text("seed"));
    const fingerprint = hex(await crypto.subtle.digest("SHA-256", seed));
    if ([text("commitment"), ...(await promised())].some((one) => one !== fingerprint)) return ["bad", "badSeed"];
    const secret = await crypto.subtle.importKey("raw", seed, { name: "HMAC", hash: "SHA-256" }, false, ["sign"]);
    const rolls = [...box.querySelectorAll("tbody tr")].map((row) => [row.dataset.key, ...[...row.cells].map((cell) => cell.textContent)]);
    const wrong = [];
    for (const [key, name, sides, shown] of rolls) {
      if ((await face(secret, key, Number(sides))) !== Number(shown)) wrong.push(name);
    }
    return wrong.length ? ["bad", "badRoll", wrong.join("; ")] : ["good", "good", rolls.length];
  }

  document.getElementById("check-dice").addEventListener("click", async () => {
    const [tone, words, detail] = await check().catch(() => ["warn", "unable"]);
    verdict.className = `note ${tone}`;
    verdict.textContent = verdict.dataset[words].replace("%", () => detail);
  });
})();
