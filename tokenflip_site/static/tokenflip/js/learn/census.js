// @ts-check
// The hardest boards under the censuses.
import { BoardView } from "../board.js";
import { playBoard } from "../play-board.js";
import { Position } from "../position.js";
import { gettext } from "../wording.js";

for (const holder of document.querySelectorAll("[data-hardest]")) {
  const position = new Position({ board: holder.getAttribute("data-hardest")?.split("/") });
  const status = holder.querySelector('[role="status"]');
  holder.querySelector("button")?.addEventListener("click", () => playBoard(position, status));
  new BoardView(holder.querySelector('[data-part="board"]'), {
    label: gettext("A hardest board"),
  }).show(position);
}
