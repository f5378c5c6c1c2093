import { BoardView } from "../board.js";
import { playBoard } from "../play-board.js";
import { Position } from "../position.js";
import { load, save } from "../storage.js";
import { Sieve, Witness } from "./parity.js";
import { Order, Overlap, Twice } from "./pressing.js";
import { Chase, Quiet, Shorten } from "./solving.js";

const LESSONS = { order: Order, twice: Twice, overlap: Overlap, chase: Chase, quiet: Quiet, shorten: Shorten, witness: Witness, sieve: Sieve };
const material = JSON.parse(document.getElementById("material").textContent);
const done = new Set([load("lessons")].flat().filter((name) => Object.hasOwn(LESSONS, name)));

function drawProgress() {
  for (const name of done) {
    const link = document.querySelector(`.contents [href="#${name}"]`);
    link.classList.add("done");
    link.querySelector(".step").textContent = "✓";
    for (const holder of [link, document.getElementById(name)]) holder.querySelector("[data-done]").hidden = false;
  }
  document.getElementById("lessons-done").textContent = `${done.size} of ${Object.keys(LESSONS).length} lessons done.`;
}

for (const [name, Kind] of Object.entries(LESSONS)) {
  const finish = () => {
    save("lessons", [...done.add(name)]);
    drawProgress();
  };
  new Kind(document.getElementById(name), material[name], finish).restart();
}
drawProgress();

for (const holder of document.querySelectorAll("[data-hardest]")) {
  const position = new Position({ board: holder.dataset.hardest.split("/") });
  const play = holder.querySelector("button");
  play.addEventListener("click", () => playBoard(position, holder.querySelector('[role="status"]')));
  new BoardView(holder.querySelector('[data-part="board"]'), { label: "A hardest board" }).show(position);
}
