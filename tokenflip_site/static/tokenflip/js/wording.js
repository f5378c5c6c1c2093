// Messages and numbers in the page's language. {% script %} puts the translations on the page.
const page = globalThis.document;
const language = page?.documentElement?.lang || "en";
const plurals = new Intl.PluralRules(language);
const parts = page?.querySelectorAll?.('script[id^="wording:"]') ?? [];
const translations = Object.assign({}, ...Array.from(parts, (part) => JSON.parse(part.textContent)));

// The server writes 0 to 9 in every language.
export const figure = (number) => number.toLocaleString(language, { numberingSystem: "latn" });

const fill = (message, values) =>
  message.replace(/%(?:\((\w+)\)[sd]|%)/g, (_, name) => {
    if (!name) return "%";
    return typeof values[name] === "number" ? figure(values[name]) : values[name];
  });

export const gettext = (message, values = {}) => fill(translations[message] ?? message, values);

export const pgettext = (context, message, values = {}) => fill(translations[`${context}|${message}`] ?? message, values);

export function ngettext(one, many, count, values = {}) {
  const forms = translations[one] ?? { other: count === 1 ? one : many };
  return fill(forms[plurals.select(count)] ?? forms.other, { count, ...values });
}

export const counted = (number, one, many = `${one}s`) => `${figure(number)} ${number === 1 ? one : many}`;

export const presses = (number) => counted(number, "press", "presses");
