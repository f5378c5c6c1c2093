// "Play this board": an unranked attempt at any position.
import { post } from "./api.js";

// A navigation can be stopped, which leaves the page in place.
const PATIENCE_MS = 15000;

/** The body that describes a position to the API. */
export function boardBody({ rows, wrap, shapes }) {
  return { board: rows.join("/"), wrap, ...(shapes && { shapes }) };
}

// One request at a time, and none while the page is being left: a double tap makes one attempt.
let isLeaving = false;
addEventListener("pageshow", () => (isLeaving = false));

/** Leaves for the play page, or writes the reason why not in `status`. */
export async function playBoard(position, status) {
  if (isLeaving) return;
  isLeaving = true;
  try {
    const attempt = await post("practice/", boardBody(position));
    location.assign(`/attempts/${attempt.id}/`);
    setTimeout(() => (isLeaving = false), PATIENCE_MS);
  } catch (error) {
    isLeaving = false;
    status.textContent = error.message;
  }
}
