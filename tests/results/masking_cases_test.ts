import assert from "node:assert/strict";
import { judgeCases } from "./masking/cases.ts";

const FLOORS = {
  "tuning.txt": { hidden: 1, shown: 0.97 },
  "held_out.txt": { hidden: 0.9, shown: 0.9 },
};

for (const [set, { hidden, shown }] of Object.entries(FLOORS)) {
  for (const isSecret of [true, false]) {
    const floor = isSecret ? hidden : shown;
    const outcome = isSecret ? "secrets are hidden" : "harmless parts show";
    Deno.test(`in ${set}, ${floor * 100}% of the ${outcome}`, () => {
      const parts = judgeCases(set).filter((one) => one.isSecret === isSecret);
      const right = parts.filter(({ wrong }) => !wrong).length;
      console.log(`${right} of ${parts.length}`);
      assert.ok(right >= floor * parts.length);
    });
  }
}
