// @ts-check
// A list whose rows move by their ".handle": dragged with any pointer, or by the arrow keys.

const SCROLL_EDGE_PX = 70;
const SCROLL_STEP_PX = 12;

/**
 * @param {HTMLElement} list
 * @param {(row: Element) => void} onMoved Called each time that a row changes its place.
 */
export function makeSortable(list, onMoved) {
  /**
   * The other rows step round it, since a row that left the page would lose the focus and the touch.
   * @param {Element} row
   * @param {number} place
   */
  function move(row, place) {
    const rows = [...list.children];
    const from = rows.indexOf(row);
    const to = Math.max(0, Math.min(place, rows.length - 1));
    if (to === from) return;
    if (to > from) row.before(...rows.slice(from + 1, to + 1));
    else row.after(...rows.slice(to, from));
    onMoved(row);
  }

  /**
   * @param {Element} row
   * @param {PointerEvent} start
   */
  function drag(row, start) {
    const held = new AbortController();
    const { signal } = held;
    let y = start.clientY;

    function follow() {
      const above = [...list.children].filter((other) => {
        const { top, height } = other.getBoundingClientRect();
        return other !== row && top + height / 2 < y;
      });
      move(row, above.length);
    }

    function scrollAtEdges() {
      if (signal.aborted) return;
      const direction = Number(y > innerHeight - SCROLL_EDGE_PX) - Number(y < SCROLL_EDGE_PX);
      if (direction && y !== start.clientY) {
        scrollBy(0, direction * SCROLL_STEP_PX);
        follow();
      }
      requestAnimationFrame(scrollAtEdges);
    }

    /** @param {PointerEvent} event */
    function track(event) {
      if (event.pointerId !== start.pointerId) return;
      y = event.clientY;
      follow();
    }

    addEventListener("pointermove", track, { signal });
    for (const end of ["pointerup", "pointercancel"])
      addEventListener(end, () => held.abort(), { signal });
    signal.addEventListener("abort", () => row.classList.remove("dragged"));
    row.classList.add("dragged");
    scrollAtEdges();
  }

  for (const row of list.children) {
    const handle = /** @type {HTMLElement} */ (row.querySelector(".handle"));
    handle.addEventListener("pointerdown", (event) => {
      if (event.button === 0) drag(row, event);
    });
    handle.addEventListener("keydown", (event) => {
      const place = [...list.children].indexOf(row);
      /** @type {Record<string, number | undefined>} */
      const places = { ArrowUp: place - 1, ArrowDown: place + 1, Home: 0, End: Infinity };
      const wanted = places[event.key];
      if (wanted === undefined) return;
      event.preventDefault();
      move(row, wanted);
      handle.scrollIntoView({ block: "nearest" });
    });
  }
}
