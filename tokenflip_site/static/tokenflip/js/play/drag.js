// @ts-check
// Dragging along a row or a column of a board. Shift and an arrow key drag to its end.

/** @import { BoardView } from "../board.js" */

/** @type {Record<string, [across: number, down: number]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
// In tokens. A tap that slips a little is still a tap.
const SLIP = 0.7;

/**
 * The tokens from one cell along whichever way the drag has gone further.
 * @param {{width: number, height: number, tokens: string[]}} position
 * @param {number} from
 * @param {number} across
 * @param {number} down
 */
export function swept({ width, height, tokens }, from, across, down) {
  const [distance, place, size, stride] =
    Math.abs(across) >= Math.abs(down)
      ? [across, from % width, width, 1]
      : [down, Math.floor(from / width), height, width];
  const room = distance < 0 ? place : size - 1 - place;
  const steps = Math.abs(distance) < SLIP ? 0 : Math.min(room, Math.round(Math.abs(distance)));
  const step = distance < 0 ? -stride : stride;
  const cells = Array.from({ length: steps + 1 }, (_, index) => from + index * step);
  return cells.filter((cell) => tokens[cell] !== "_");
}

/**
 * @param {BoardView} board
 * @param {{isOn: () => boolean, onMove: (cells: number[]) => void, onEnd: (cells: number[]) => void}} listener
 * Either gets no cells for a drag that is called off.
 * @param {AbortSignal} signal
 */
export function watchDrags(board, { isOn, onMove, onEnd }, signal) {
  /** @type {{start: PointerEvent, from: number, size: number, cells: number[] | null} | null} */
  let drag = null;
  let hasJustDragged = false;

  /** @type {(target: EventTarget, type: string, handler: (event: any) => void) => void} */
  const listen = (target, type, handler) =>
    target.addEventListener(type, handler, { signal, capture: true });
  /** @type {(event: any) => HTMLElement | null} */
  const tokenAt = (event) => (isOn() ? event.target.closest(".cell:not(.hole)") : null);
  /** @type {(from: number, across: number, down: number) => number[]} */
  function several(from, across, down) {
    const cells = swept(/** @type {any} */ (board.position), from, across, down);
    return cells.length > 1 ? cells : [];
  }

  listen(board.element, "pointerdown", (start) => {
    const token = tokenAt(start);
    if (token && start.isPrimary && !start.button)
      drag = { start, from: Number(token.dataset.cell), size: token.offsetWidth, cells: null };
  });
  listen(window, "pointermove", ({ pointerId, clientX, clientY }) => {
    if (!drag || pointerId !== drag.start.pointerId) return;
    const { start, from, size } = drag;
    const cells = several(from, (clientX - start.clientX) / size, (clientY - start.clientY) / size);
    if (String(cells) === String(drag.cells ?? [])) return;
    drag.cells = cells;
    onMove(cells);
  });
  for (const type of ["pointerup", "pointercancel"])
    listen(window, type, ({ pointerId }) => {
      if (!drag || pointerId !== drag.start.pointerId) return;
      const { cells } = drag;
      drag = null;
      if (!cells) return;
      onEnd(type === "pointerup" ? cells : []);
      hasJustDragged = true;
      setTimeout(() => {
        hasJustDragged = false;
      });
    });
  // A drag that ends on its first token is followed by a click there.
  listen(board.element, "click", (event) => hasJustDragged && event.stopPropagation());
  listen(board.element, "keydown", (event) => {
    const token = tokenAt(event);
    if (!token || !event.shiftKey || !ARROWS[event.key]) return;
    event.preventDefault();
    event.stopPropagation();
    const [across, down] = ARROWS[event.key].map((step) => step * Number.MAX_SAFE_INTEGER);
    if (!event.repeat) onEnd(several(Number(token.dataset.cell), across, down));
  });
}
