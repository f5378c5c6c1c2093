// "Play this board": an unranked attempt at any position.
import { post } from "./api.js";

/** The body that describes a position to the API. */
export function boardBody({ rows, wrap, shapes }) {
  return { board: rows.join("/"), wrap, ...(shapes && { shapes }) };
}

/** Leaves for the play page, or writes the reason why not in `status`. */
export async function playBoard(position, status) {
  try {
    const attempt = await post("practice/", boardBody(position));
    location.assign(`/attempts/${attempt.id}/`);
  } catch (error) {
    status.textContent = error.message;
  }
}
