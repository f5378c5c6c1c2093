// @ts-check
// The host's list of those whom they have removed, each with a button to let them back in.
import { byId, copyOf } from "../dom.js";

/** @import { Own } from "./facts.js" */

let drawn = "";

/**
 * @param {Own["removed"]} racers
 * @param {(id: number) => void} onReadmit
 */
export function drawRemoved(racers, onReadmit) {
  // The page is drawn many times a second, and new buttons would lose a tap.
  if (drawn === JSON.stringify(racers)) return;
  drawn = JSON.stringify(racers);
  const items = racers.map(({ id, player }) => {
    const item = copyOf("removed-racer");
    const [name, button] = item.children;
    Object.assign(name, { id: `removed-${id}`, textContent: player });
    button.setAttribute("aria-describedby", name.id);
    button.addEventListener("click", () => onReadmit(id));
    return item;
  });
  byId("removed").replaceChildren(...items);
}
