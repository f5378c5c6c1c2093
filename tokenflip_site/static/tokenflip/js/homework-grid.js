// @ts-check
// Keeps the teacher's grid up to date. Only the rows that changed are fetched and replaced.
import { ApiError, get } from "./api.js";
import { byId } from "./dom.js";

const POLL_MS = 3000;
const LONGEST_PAUSE_MS = 30000;
// A large class is slow to mark, so it is asked for less often.
const PAUSE_PER_ANSWER_MS = 20;

const body = /** @type {HTMLTableSectionElement} */ (byId("rows"));
let timer = 0;
let isAsking = false;

/** @type {(id: string, html: string) => void} */
function fill(id, html) {
  if (byId(id).innerHTML !== html) byId(id).innerHTML = html;
}

/** @param {{version: string, html: string | null}[]} rows */
function drawRows(rows) {
  const focused = document.activeElement?.closest("#rows a")?.getAttribute("href");
  const wanted = new Set(rows.map((row) => row.version));
  const kept = new Map();
  for (const row of [...body.rows]) {
    if (wanted.has(row.dataset.version ?? "")) kept.set(row.dataset.version, row);
    else row.remove();
  }
  const parser = document.createElement("template");
  rows.forEach(({ version, html }, index) => {
    parser.innerHTML = html ?? "";
    const row = kept.get(version) ?? parser.content.firstElementChild;
    if (body.rows[index] !== row) body.insertBefore(row, body.rows[index] ?? null);
  });
  const link = /** @type {HTMLElement | null} */ (body.querySelector(`[href="${focused}"]`));
  link?.focus({ preventScroll: true });
}

async function follow() {
  clearTimeout(timer);
  if (isAsking || document.hidden) return;
  isAsking = true;
  const askedAt = performance.now();
  try {
    const seen = [...body.rows].map((row) => row.dataset.version).join(".");
    const changes = await get(`${byId("grid").dataset.url}?seen=${seen}`);
    fill("summary", changes.summary);
    fill("columns", changes.head);
    drawRows(changes.rows);
    byId("offline").hidden = true;
  } catch (error) {
    const isTemporary = error instanceof ApiError && error.isTemporary;
    byId("offline").hidden = !isTemporary;
    byId("stopped").hidden = isTemporary;
    if (!isTemporary) return;
  } finally {
    isAsking = false;
  }
  const pause = Math.max(POLL_MS, PAUSE_PER_ANSWER_MS * (performance.now() - askedAt));
  timer = window.setTimeout(follow, Math.min(pause, LONGEST_PAUSE_MS));
}

timer = window.setTimeout(follow, POLL_MS);
document.addEventListener("visibilitychange", follow);
