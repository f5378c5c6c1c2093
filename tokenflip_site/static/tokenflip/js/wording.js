// Messages and numbers in the page's language. {% script %} puts the translations on the page.
const page = globalThis.document;
export const language = page?.documentElement?.lang || "en";
const plurals = new Intl.PluralRules(language);
const parts = page?.querySelectorAll?.('script[id^="wording:"]') ?? [];
const translations = Object.assign({}, ...Array.from(parts, (part) => JSON.parse(part.textContent)));

// The server writes 0 to 9 in every language.
const numbers = new Intl.NumberFormat(language, { numberingSystem: "latn" });
export const figure = (number) => numbers.format(number);

// The browser's own variety of the language, such as en-GB, knows whether clocks show 24 hours.
const variety = globalThis.navigator?.languages?.find((tag) => tag.startsWith(`${language}-`)) ?? language;
export const formatMoment = (moment, options) =>
  new Date(moment).toLocaleString(variety, { ...options, numberingSystem: "latn", calendar: "gregory" });

// A name in another direction must not reorder the sentence around it.
export const isolated = (text) => (page?.dir === "rtl" ? `\u2068${text}\u2069` : text);

const fill = (message, values) =>
  message.replace(/%(?:\((\w+)\)[sd]|%)/g, (_, name) => {
    if (!name) return "%";
    return typeof values[name] === "number" ? figure(values[name]) : isolated(values[name]);
  });

export const gettext = (message, values = {}) => fill(translations[message] ?? message, values);

export const pgettext = (context, message, values = {}) => fill(translations[`${context}|${message}`] ?? message, values);

export function ngettext(one, many, count, values = {}) {
  const forms = translations[one] ?? { other: count === 1 ? one : many };
  return fill(forms[plurals.select(count)] ?? forms.other, { count, ...values });
}
