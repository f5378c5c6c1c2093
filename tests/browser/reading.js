// What proofreading.py needs to know about the page as it stands.
() => {
  const WORDED = ["title", "aria-label", "aria-description", "aria-valuetext", "alt", "placeholder", "label"];
  // Codes, keys, what people typed, and parts that say which other language they are in.
  const NOT_WORDS = 'script, style, .initial, code, kbd, textarea, [translate="no"]:not(bdi), body [lang]';
  const LISTS = ["d", "points", "content", "accept", "srcset", "sizes"];
  const found = { texts: [], commas: [], cut: [], reversed: [] };
  // A square board reads the same from either side.
  const FIGURES = /(?<!\d)(\d+)[×/:](?!\1\b)\d+|(?<![\w-])[+−-]\d+/g;
  const nameOf = (part) => part.localName + (part.id ? `#${part.id}` : [...part.classList].map((name) => `.${name}`).join(""));
  const placeOf = (part) => [part.parentElement, part].filter(Boolean).map(nameOf).join(" > ");

  function read(root) {
    for (const part of root.querySelectorAll("*")) {
      const place = placeOf(part);
      for (const { name, value } of part.attributes) {
        if (WORDED.includes(name)) found.texts.push([`${place} [${name}]`, value]);
        // In a path a comma may part two numbers, so there it takes a third to show a fault.
        else if ((LISTS.includes(name) ? /\d,\d+,\d/ : /\d,\d/).test(value) && !name.startsWith("aria-"))
          found.commas.push(`${place} [${name}="${value.slice(0, 60)}"]`);
      }
      if (part.localName === "select" && hidesItsChoice(part)) found.cut.push(`the choice in ${place}`);
      if (part.content instanceof DocumentFragment) read(part.content);
      if (part.localName === "noscript") {
        read(new DOMParser().parseFromString(part.textContent, "text/html").body);
        continue;
      }
      if (part.closest(NOT_WORDS)) continue;
      for (const text of part.childNodes) {
        if (text.nodeType !== Node.TEXT_NODE || !text.data.trim()) continue;
        found.texts.push([place, text.data]);
        for (const { 0: figures, index } of text.data.matchAll(FIGURES))
          if (isReversed(text, index, index + figures.length - 1)) found.reversed.push(`"${figures}" in ${place}`);
        const edge = part.checkVisibility({ visibilityProperty: true }) && edgeCrossedBy(text);
        if (edge) found.cut.push(`"${text.data.trim().slice(0, 40)}" in ${place} crosses the edge of ${edge}`);
      }
    }
  }

  /** A list that has a whole line to itself can do no better, and opens to show the rest. */
  function hidesItsChoice(list) {
    if (!list.clientWidth || list.clientWidth > innerWidth * 0.75) return false;
    const pen = document.createElement("canvas").getContext("2d");
    const { font, paddingLeft } = getComputedStyle(list);
    pen.font = font;
    return pen.measureText(list.selectedOptions[0]?.text ?? "").width > list.clientWidth - 2 * Number.parseFloat(paddingLeft);
  }

  function isReversed(text, ...ends) {
    const [first, last] = ends.map((index) => {
      const range = new Range();
      range.setStart(text, index);
      range.setEnd(text, index + 1);
      return range.getBoundingClientRect();
    });
    return first.top === last.top && first.left > last.left;
  }

  function edgeCrossedBy(text) {
    const range = new Range();
    range.selectNode(text);
    const words = range.getBoundingClientRect();
    // Letters may stand taller than their line.
    const slack = Number.parseFloat(getComputedStyle(text.parentElement).fontSize) / 2;
    const isBeside = (box) => words.left < box.left - 1 || words.right > box.right + 1;
    if (!words.width || text.parentElement.closest(".visually-hidden, .skip-link, svg")) return "";
    let isPlacedByHand = false;
    for (let part = text.parentElement; part !== document.body; part = part.parentElement) {
      const style = getComputedStyle(part);
      if (style.clipPath !== "none" || /auto|scroll/.test(style.overflowX)) return "";
      // A long name is shortened on purpose.
      if (style.textOverflow === "ellipsis" && text.parentElement.closest("bdi")) return "";
      if (/^(inline|contents)$/.test(style.display) || (isPlacedByHand && style.overflowX === "visible")) continue;
      const box = part.getBoundingClientRect();
      if (isBeside(box) || words.top < box.top - slack || words.bottom > box.bottom + slack) return nameOf(part);
      isPlacedByHand ||= /absolute|fixed/.test(style.position) || Number.parseFloat(style.marginInlineStart) < 0;
    }
    return isBeside(document.documentElement.getBoundingClientRect()) ? "the screen" : "";
  }

  read(document);
  const { scrollWidth, clientWidth } = document.documentElement;
  if (scrollWidth > clientWidth) found.cut.push(`the page is ${scrollWidth} px wide`);
  return found;
};
