// The two ways out of being stuck: a hint, and giving up. Both need the server.
import { post } from "../api.js";
import { announce, element, shieldFromDoubleTap, showProblem } from "./elements.js";

function confirmed(dialogId) {
  const dialog = element(dialogId);
  dialog.returnValue = "";
  dialog.showModal();
  shieldFromDoubleTap(dialog);
  return new Promise((resolve) => {
    dialog.onclose = () => {
      shieldFromDoubleTap(element("play"));
      resolve(dialog.returnValue === "yes");
    };
  });
}

/** Ask the server about the position on screen, which it must have first. */
async function ask(sync, action) {
  await sync.flush();
  try {
    if (!sync.isSaved) throw new Error("Your presses are not saved yet. Try again once they are.");
    showProblem(null);
    return await post(`${sync.path}${action}/`);
  } catch (error) {
    showProblem(error.message);
    if (error.code === "ended") sync.refresh();
    return null;
  }
}

export function offerHelp(game, rankAtStake) {
  const { sync, board } = game;

  element("hint").addEventListener("click", async () => {
    if (!game.canPress || (rankAtStake && !(await confirmed("hint-dialog")))) return;
    await sync.refresh();
    const pressesThen = sync.presses.length;
    const hint = await ask(sync, "hint");
    if (!hint) return;
    rankAtStake = false;
    if (sync.presses.length !== pressesThen) return;
    board.mark("suggested", [hint.cell], "hint");
    announce(`Hint: press ${board.position.name(hint.cell)}.`);
  });

  element("give-up").addEventListener("click", async () => {
    if (!game.canPress || !(await confirmed("give-up-dialog"))) return;
    const attempt = await ask(sync, "give-up");
    if (attempt) sync.accept(attempt);
  });
}
