// @ts-check
// A browser that translates the page must leave names, which stand in <bdi>, and codes alone.
function mark() {
  for (const part of document.querySelectorAll(":is(bdi, code):not([translate])"))
    part.setAttribute("translate", "no");
}

mark();
new MutationObserver(mark).observe(document.body, { childList: true, subtree: true });
