// @ts-check
// A classic script, so that a dismissed announcement is never painted.
{
  const KEY = "tokenflip:announcement";
  const current = document.currentScript?.dataset.key ?? "";
  const root = document.documentElement;

  const follow = () => {
    root.dataset.announcement ??= "shown";
    try {
      if (localStorage.getItem(KEY) === current) root.dataset.announcement = "dismissed";
    } catch {
      // Storage is blocked, so every page shows it.
    }
  };
  follow();
  for (const type of ["storage", "pageshow"]) addEventListener(type, follow);

  document.addEventListener("click", ({ target }) => {
    if (!(target instanceof Element && target.closest(".announcement button"))) return;
    root.dataset.announcement = "dismissed";
    try {
      localStorage.setItem(KEY, current);
    } catch {
      // It is gone from this page, at least.
    }
  });
}
