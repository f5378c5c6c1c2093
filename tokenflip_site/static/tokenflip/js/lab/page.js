import { byId, dataIn, enable, onClick } from "../dom.js";
import { BoardEditor } from "../board-editor.js";
import { offerComposing } from "../composer.js";
import { playBoard } from "../play-board.js";
import { Position } from "../position.js";
import { Analyst } from "./analyst.js";
import { offerChallenge } from "./challenge.js";
import { offerPasting } from "./paste.js";
import { clearRace, offerRace } from "./race.js";
import { offerSending } from "./sending.js";
import { keepInAddress, keptBoard, showLink } from "./sharing.js";
import { Verdict } from "./verdict.js";
import { gettext } from "../wording.js";

const setup = dataIn("setup");
const first = new Position(keptBoard() ?? setup.board);
const editor = new BoardEditor(byId("editor"), { position: first, onChange: examine, minSide: 1, maxSide: setup.max_side });
const verdict = new Verdict(editor);
let edited = false;

const analyst = new Analyst({
  onAnswer(analysis) {
    verdict.show(analysis);
    offerPlay(analysis.solvable ? analysis.unplayable : gettext("Repair it first."));
  },
  onFailure(error) {
    verdict.fail(error);
    offerPlay(error.isTemporary ? null : error.message);
  },
});

function examine(position, delay) {
  edited ||= position !== first;
  if (edited) keepInAddress(position);
  verdict.wait();
  clearRace();
  showLink(position);
  analyst.ask(position, delay);
}

function offerPlay(objection) {
  enable(byId("play"), !objection);
  enable(byId("challenge"), !objection);
  enable(byId("send"), !objection);
  byId("play-status").textContent = objection ? gettext("Not playable. %(reason)s", { reason: objection }) : "";
}

for (const button of document.querySelectorAll("[data-example]")) {
  onClick(button, () => {
    editor.set(new Position(setup.examples[button.dataset.example]));
    byId("board").scrollIntoView({ block: "nearest" });
  });
}
onClick(byId("retry"), () => examine(editor.position, 0));
onClick(byId("play"), () => playBoard(editor.position, byId("play-status")));
// Back from a link within the page changes the address, and not the board.
addEventListener("popstate", () => edited && keepInAddress(editor.position));
offerChallenge(editor);
offerComposing(editor);
offerPasting(editor);
offerSending(editor);
offerRace(editor);
examine(first, 0);
