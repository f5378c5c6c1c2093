// @ts-check
// Tokens thrown up from a board that has just been solved. Taps pass through them.

const GOLD = "#f0b63c";
const WHITE = "#fffdf8";
/** `reach` is in widths of the board. */
const BURSTS = {
  solved: { count: 14, reach: 0.45, milliseconds: 800, colours: [WHITE, "#7fcdb6"] },
  par: { count: 90, reach: 1.1, milliseconds: 1900, colours: [GOLD, GOLD, WHITE, "#2f7a66"] },
};

/**
 * @param {HTMLElement} board
 * @param {keyof typeof BURSTS} win
 */
export function celebrate(board, win) {
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  const { count, reach, milliseconds, colours } = BURSTS[win];
  const { left, top, width, height } = board.getBoundingClientRect();
  const layer = document.body.appendChild(document.createElement("div"));
  layer.className = "celebration";
  const flights = Array.from({ length: count }, (_, index) => {
    const token = layer.appendChild(document.createElement("i"));
    Object.assign(token.style, {
      left: `${left + width / 2}px`,
      top: `${top + height / 2}px`,
      background: colours[index % colours.length],
    });
    const angle = (2 * Math.PI * index) / count;
    const distance = width * reach * (0.3 + 0.7 * Math.random());
    const [x, y] = [Math.cos(angle) * distance, (Math.sin(angle) - 0.3) * distance];
    const size = 0.5 + 0.7 * Math.random();
    /** @type {(out: number, fall: number, turns: number) => string} */
    const at = (out, fall, turns) =>
      `translate(${x * out}px, ${y * out + fall * width * reach}px) scale(${size}) rotate3d(${x}, ${y}, 0, ${turns}turn)`;
    const path = [
      { transform: at(0, 0, 0), opacity: 1, easing: "cubic-bezier(0.1, 0.8, 0.4, 1)" },
      { transform: at(0.9, 0, 1), opacity: 1, offset: 0.4, easing: "ease-in" },
      { transform: at(1, 0.5, 2.5), opacity: 0 },
    ];
    return token.animate(path, milliseconds * (0.7 + 0.3 * Math.random())).finished;
  });
  Promise.allSettled(flights).then(() => layer.remove());
}
