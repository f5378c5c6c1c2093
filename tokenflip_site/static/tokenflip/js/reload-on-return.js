// @ts-check
// For a page that shows results: the back-forward cache would bring it back without the newest.
addEventListener("pageshow", (event) => event.persisted && location.reload());
