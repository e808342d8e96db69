import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { transformSync } from "esbuild";
import { compress } from "lzma1";

const read = (path) => new Uint8Array(readFileSync(new URL(path, import.meta.url)));
const { code } = transformSync(read("../js/lzma.ts"), { loader: "ts" });
const { unpack } = await import(`data:text/javascript,${encodeURIComponent(code)}`);

test("unpacking gives back every byte", () => {
  for (const bytes of [
    read("../js/bindings/engine_bg.wasm").subarray(-200_000),
    new Uint8Array(1000).fill(7),
    new Uint8Array([255]),
  ]) {
    assert.equal(Buffer.compare(unpack(compress(bytes, 9)), bytes), 0);
  }
});
