// What needs the server while playing: any kind of help, and giving up.
import { post } from "../api.js";
import { gettext } from "../wording.js";

export class Help {
  isBusy = false;
  // A request went unanswered, and may have been counted all the same.
  #isUnsure = false;

  constructor(game, giveUp = () => this.#giveUp()) {
    this.game = game;
    game.parts.onClick("give-up", giveUp);
  }

  /**
   * Warn of any cost, then ask for "hint", "sure-method" or "preview".
   * Resolves to the server's answer about the position on screen, or to null.
   * @param {string} aid
   * @param {() => object} [body] What to send, which may change while the answer is on its way.
   */
  async take(aid, body = () => ({})) {
    const { game } = this;
    if (this.isBusy || !game.canPress) return null;
    this.isBusy = true;
    try {
      if (this.#isUnsure) await game.sync.refresh();
      if (!(await game.confirm(aid === "preview" ? aid : "hint"))) return null;
      return await this.#askUntilCurrent(aid, body);
    } catch (error) {
      await this.#report(error);
      return null;
    } finally {
      this.isBusy = false;
    }
  }

  async #askUntilCurrent(aid, body) {
    const { sync } = this.game;
    while (this.game.canPress) {
      const sent = body();
      const answer = await this.#ask(aid, sent);
      this.#isUnsure = false;
      sync.noteAssisted();
      if (answer.offset > sync.presses.length) sync.accept(await sync.fetch());
      // Otherwise a token was pressed or marked meanwhile, and asking again costs nothing more.
      const isCurrent = answer.offset === sync.presses.length && JSON.stringify(sent) === JSON.stringify(body());
      if (isCurrent && this.game.canPress) return answer;
    }
    return null;
  }

  async #giveUp() {
    const { game } = this;
    if (!game.canPress || !(await game.confirm("give-up"))) return;
    try {
      game.sync.accept(await this.#ask("give-up"));
    } catch (error) {
      this.#explain(error);
      // It may have ended all the same.
      game.sync.refresh();
    }
  }

  /** The server must have the position on screen first. */
  async #ask(action, body) {
    const { sync, parts } = this.game;
    await sync.flush();
    parts.signal.throwIfAborted();
    if (!sync.isSaved) throw new Error(gettext("Your presses are not saved yet. Try again once they are."));
    parts.problem(null);
    return post(`${sync.path}${action}/`, body);
  }

  async #report(error) {
    const { sync, parts } = this.game;
    this.#isUnsure ||= Boolean(error.isTemporary);
    this.#explain(error);
    const isKnown = await sync.refresh();
    if (!error.isTemporary || !this.game.canPress) return;
    if (sync.saved.assisted) parts.problem(gettext("The answer was lost on its way. Ask again: it costs nothing more."));
    else if (!isKnown) parts.problem(gettext("The site did not answer, so this may have counted as help. Ask again to find out."));
  }

  #explain(error) {
    this.game.parts.problem(error.status === 404 ? gettext("Sign in again to go on with this game.") : error.message);
  }
}
