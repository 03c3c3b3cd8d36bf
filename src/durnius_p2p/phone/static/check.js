// Runs first, and is written so that any browser can read it: one that cannot play is told why.

// biome-ignore-all lint: old browsers cannot read the newer forms that the linter asks for.

(function () {
  /** The language chosen at the table last time, else the first of the browser's that we speak. */
  function language() {
    var wanted = (navigator.languages || [navigator.language]).slice();
    try {
      wanted.unshift(localStorage.getItem("language") || "");
    } catch (_refused) {
      // The loader says so, once it finds that nothing can be stored.
    }
    for (var index = 0; index < wanted.length; index++) {
      var code = String(wanted[index]).slice(0, 2).toLowerCase();
      if (FACTS.sentences[code]) return code;
    }
    return "en";
  }

  /** Between them, these came with Safari 16.4, Chrome 111 and Firefox 113. */
  function isRecent() {
    try {
      return new RegExp("(?<=a)b").test("ab") && CSS.supports("color", "color-mix(in srgb, red, blue)");
    } catch (_unreadable) {
      return false;
    }
  }

  /** @param {string} key */
  function stop(key) {
    var line = /** @type {HTMLElement} */ (document.getElementById("loader-line"));
    var progress = /** @type {HTMLElement} */ (document.getElementById("loader-progress"));
    line.textContent = FACTS.sentences[FACTS.language][key];
    progress.hidden = true;
  }

  FACTS.language = document.documentElement.lang = language();
  if (!isRecent()) stop("old");
  else if (typeof WebAssembly !== "object") stop("webassembly");
  else FACTS.canPlay = true;
})();
