// What every page does.
import { sendLeftovers } from "./outbox.js";
import "./submit-once.js";
import { drawCountdowns } from "./time.js";

drawCountdowns();
setInterval(drawCountdowns, 1000);
sendLeftovers();
addEventListener("online", sendLeftovers);
