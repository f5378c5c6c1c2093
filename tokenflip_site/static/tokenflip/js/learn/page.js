// A lesson of the second track.
import { Sieve, Witness } from "./parity.js";
import { Order, Overlap, Twice } from "./pressing.js";
import { record, sendWaiting } from "./progress.js";
import { Chase, Quiet, Shorten } from "./solving.js";
import { dataIn } from "../dom.js";

const LESSONS = { order: Order, twice: Twice, overlap: Overlap, chase: Chase, quiet: Quiet, shorten: Shorten, witness: Witness, sieve: Sieve };
const material = dataIn("material");
const section = document.querySelector(".lesson");

function finish() {
  section.querySelector("[data-done]").hidden = false;
  record(section.dataset.slug, 0);
}

new LESSONS[section.id](section, material, finish).restart();
sendWaiting();
