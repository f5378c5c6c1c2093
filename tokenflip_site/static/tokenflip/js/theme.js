// A classic script, so that a chosen theme applies before the first paint.
{
  const root = document.documentElement;
  const KEY = "tokenflip:theme";
  // No theme means the system's, or the one that Dark Reader wanted.
  let wanted = "";
  const show = (theme) => {
    root.dataset.theme = theme || wanted;
    const choice = document.querySelector("[data-theme-choice]");
    if (!choice) return;
    choice.disabled = false;
    for (const option of choice.elements) option.checked = option.value === theme;
  };
  const choose = (theme) => {
    show(theme);
    if (theme) localStorage.setItem(KEY, theme);
    else localStorage.removeItem(KEY);
  };
  const recall = () => {
    try {
      show(localStorage.getItem(KEY) ?? "");
    } catch {
      // Storage is blocked: follow the system.
      show("");
    }
  };
  // Dark Reader would turn white tokens black. Its lock sends it away, and our dark theme stands in.
  const replaceDarkReader = () => {
    if (!root.dataset.darkreaderScheme) return;
    wanted = root.dataset.darkreaderScheme === "dark" ? "dark" : "";
    document.head.append(Object.assign(document.createElement("meta"), { name: "darkreader-lock" }));
    recall();
  };
  new MutationObserver(replaceDarkReader).observe(root, { attributeFilter: ["data-darkreader-scheme"] });
  replaceDarkReader();
  recall();
  // Back can bring a page that was drawn before the choice.
  for (const event of ["DOMContentLoaded", "pageshow", "storage"]) addEventListener(event, recall);
  document.addEventListener("click", ({ target }) => {
    if (target.matches("[data-theme-choice] input")) choose(target.value);
    if (!target.closest("[data-theme-switch]")) return;
    const system = wanted || (matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light");
    const other = (root.dataset.theme || system) === "dark" ? "light" : "dark";
    choose(other === system ? "" : other);
  });
}
