import assert from "node:assert/strict";
import { test } from "node:test";
import { fromBase85, toBase85 } from "../../studio/engine/base85.js";

test("bytes of every value and length come back, and their text cannot start a tag", () => {
  for (let length = 0; length < 10; length++) {
    for (let value = 0; value < 256; value++) {
      const bytes = new Uint8Array(length).fill(value);
      assert.match(toBase85(bytes), /^[)-;=-~]*$/);
      assert.deepEqual(fromBase85(toBase85(bytes)), bytes);
    }
  }
});
