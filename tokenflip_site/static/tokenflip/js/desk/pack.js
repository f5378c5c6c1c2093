// @ts-check
// A pack's page: the order of its boards, which the curve follows, and what is not saved yet.
import { byId } from "../dom.js";
import { load, save } from "../storage.js";
import { makeSortable } from "./sortable.js";

const list = byId("pack-rows");
const orderForm = /** @type {HTMLFormElement | null} */ (document.getElementById("order-form"));
const rows = () => /** @type {HTMLElement[]} */ ([...list.children]);

// An unsaved order stays in its tab, for as long as the stored one is what it began from.
const DRAFT_KEY = `order:${location.pathname}`;

/** @param {HTMLFormElement} form */
function offerReordering(form) {
  const seen = form.seen.value;

  function showOrder() {
    const curve = document.querySelector(".curve");
    for (const [index, row] of rows().entries()) {
      /** @type {Element} */ (row.querySelector(".place")).textContent = String(index + 1);
      curve?.append(...curve.querySelectorAll(`[data-puzzle="${row.dataset.puzzle}"]`));
    }
    const order = rows()
      .map((row) => row.dataset.puzzle)
      .join();
    form.order.value = order;
    form.hidden = order === seen;
    save(DRAFT_KEY, form.hidden ? null : { seen, order });
  }

  /** @param {(row: HTMLElement) => number} placeOf */
  function sortBy(placeOf) {
    list.append(...rows().sort((a, b) => placeOf(a) - placeOf(b)));
    showOrder();
  }

  /** @param {string} order */
  const restore = (order) => sortBy((row) => order.split(",").indexOf(row.dataset.puzzle ?? ""));

  makeSortable(list, (row) => {
    showOrder();
    const place = [...list.children].indexOf(row) + 1;
    byId("moved").textContent = `Now board ${place} of ${list.children.length}.`;
  });
  byId("easiest-first")?.addEventListener("click", () => {
    sortBy((row) => Number(row.dataset.rank));
    byId("moved").textContent = "The easiest boards now come first.";
  });
  byId("discard-order").addEventListener("click", () => {
    restore(seen);
    byId("easiest-first").focus({ preventScroll: true });
  });
  const draft = load(DRAFT_KEY);
  restore(draft?.seen === seen ? draft.order : seen);
}

/**
 * Each button loads the page anew, which would drop what another form holds.
 * @param {HTMLFormElement} order
 */
function guardUnsaved(order) {
  const about = /** @type {HTMLFormElement} */ (byId("pack-form"));
  const fields = /** @type {HTMLInputElement[]} */ ([...about.querySelectorAll("[data-draft]")]);
  byId("content").addEventListener("submit", (event) => {
    const hasTyped = fields.some((field) =>
      field.type === "checkbox"
        ? field.checked !== field.defaultChecked
        : field.value !== field.defaultValue,
    );
    // With both unsaved, the words go first, and the order is still there afterwards.
    const unsaved = hasTyped ? about : !order.hidden && order;
    if (!unsaved || unsaved === event.target) return;
    event.preventDefault();
    /** @type {HTMLElement} */ (unsaved.querySelector("[data-save-first]")).hidden = false;
    /** @type {HTMLElement} */ (unsaved.querySelector("button:not([type])")).focus();
  });
}

if (orderForm) {
  offerReordering(orderForm);
  guardUnsaved(orderForm);
}
