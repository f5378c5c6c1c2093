// A classic script, so that a chosen theme applies before the first paint.
{
  const root = document.documentElement;
  const KEY = "tokenflip:theme";
  try {
    if (localStorage.getItem(KEY)) root.dataset.theme = localStorage.getItem(KEY);
  } catch {
    // Storage is blocked: follow the system.
  }
  document.addEventListener("click", (event) => {
    if (!event.target.closest("[data-theme-switch]")) return;
    const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
    root.dataset.theme = (root.dataset.theme ?? system) === "dark" ? "light" : "dark";
    if (root.dataset.theme === system) localStorage.removeItem(KEY);
    else localStorage.setItem(KEY, root.dataset.theme);
  });
}
