// Boards from text. The server reads them, so the lab takes every spelling that the solver does.
import { byId } from "../dom.js";
import { post } from "../api.js";
import { Position } from "../position.js";
import { gettext, ngettext } from "../wording.js";

const MOST_NOTES = 3;

export function offerPasting(editor) {
  const [text, choice] = [byId("paste-text"), byId("paste-choice")];
  let boards = [];
  let latest = null;

  function report(message, failed) {
    byId("paste-status").textContent = message;
    byId("paste-status").classList.toggle("problem", failed);
    text.setAttribute("aria-invalid", failed);
    choice.parentElement.hidden = failed || boards.length < 2;
  }

  function accept(answer) {
    boards = answer.boards.map((board) => new Position(board));
    choice.replaceChildren(...boards.map((board, index) => new Option(`${index + 1}: ${describe(board)}`)));
    const rest = answer.count > boards.length ? [ngettext("The first %(count)s is listed.", "The first %(count)s are listed.", boards.length)] : [];
    const summary = boards.length > 1
      // Translators: "Read" is in the past.
      ? ngettext("Read %(count)s board.", "Read %(count)s boards.", answer.count)
      // Translators: "Read" is in the past. board is such as "4×4 with 3 black tokens".
      : gettext("Read as %(board)s.", { board: describe(boards[0]) });
    const notes = [...new Set(answer.boards.flatMap((board) => board.notes))].slice(0, MOST_NOTES);
    report([summary, ...rest, ...notes].join(" "), false);
    byId("link-problem")?.remove();
    editor.set(boards[0]);
    if (boards.length === 1 && !notes.length) byId("board").scrollIntoView({ block: "nearest" });
  }

  byId("paste").addEventListener("submit", (event) => {
    event.preventDefault();
    const request = (latest = Symbol());
    post("lab/read/", { board: text.value, black: byId("paste-black").value.trim() || null }).then(
      (answer) => request === latest && accept(answer),
      (error) => request === latest && report(error.message, true),
    );
  });
  choice.addEventListener("change", () => editor.set(boards[choice.selectedIndex]));
}

function describe({ width, height, blackCount }) {
  return ngettext("%(width)s×%(height)s with %(count)s black token", "%(width)s×%(height)s with %(count)s black tokens", blackCount, { width, height });
}
