// Handing over a thread: a paste brings its HTML along and is read at once, and naming an author needs no button.
"use strict";
(() => {
  const LONGEST_HTML = 900_000;

  for (const box of document.querySelectorAll("[data-paste]")) {
    const html = box.form.elements.html;
    let copied = null;
    box.addEventListener("paste", (event) => {
      const replacesAll = box.selectionEnd - box.selectionStart === box.value.length;
      // Browsers write out each element's computed style, which is most of what they copy.
      copied = replacesAll ? event.clipboardData.getData("text/html").replace(/ style="(?![^"]*line-through)[^"]*"/g, "") : null;
    });
    box.addEventListener("input", () => {
      html.value = copied?.length < LONGEST_HTML ? copied : "";
      if (copied !== null) box.form.requestSubmit();
      copied = null;
    });
  }

  document.addEventListener("change", ({ target }) => {
    if (target.dataset.send !== undefined) target.form.requestSubmit();
  });

  // In a long post, the words that cast doubt may be below the edge of its box.
  for (const mark of document.querySelectorAll(".voice mark:first-of-type")) {
    const box = mark.parentElement;
    box.scrollTop = mark.getBoundingClientRect().top - box.getBoundingClientRect().top - box.clientHeight / 3;
  }

  // Back may show the inbox as it was before the last taps, all of which are stored.
  addEventListener("pageshow", ({ persisted }) => {
    if (persisted && document.getElementById("summary") && !document.querySelector("[data-paste]").value) location.reload();
  });
})();
