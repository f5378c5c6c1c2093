// What every page does.
import "./shared-device.js";
import { prepareForOffline } from "./offline/kept.js";
import { sendLeftovers } from "./outbox.js";
import { ownKeys } from "./storage.js";
import "./submit-once.js";
import { drawCountdowns } from "./time.js";
import "./untranslated.js";

// A mere visitor fetches nothing for offline play. It begins with a game, or with installing.
const prepare = () => prepareForOffline().catch(() => {});
if (matchMedia("(display-mode: standalone)").matches) prepare();
addEventListener("appinstalled", prepare);
drawCountdowns();
setInterval(drawCountdowns, 1000);
sendLeftovers();
addEventListener("online", sendLeftovers);
const pointToOverruled = () => ownKeys("overruled:").length && import("./unsent.js").then((unsent) => unsent.pointToOverruled());
for (const type of ["load", "overruled"]) addEventListener(type, pointToOverruled);
