// @ts-check
import assert from "node:assert/strict";
import { test } from "node:test";
import { get } from "../../tokenflip_site/static/tokenflip/js/api.js";

test("a browser that is too old is told so, and not that the site cannot be reached", async () => {
  Reflect.deleteProperty(AbortSignal, "timeout");
  await assert.rejects(get("daily/"), /too old for this site/);
});
