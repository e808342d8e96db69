// Builds the package into dist/: one ES module with the engine inside it, and its types.

import { execFileSync } from "node:child_process";
import { cpSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";

import { build } from "esbuild";
import { compress } from "lzma1";

process.chdir(fileURLToPath(new URL(".", import.meta.url)));
const wasm = "js/bindings/engine_bg.wasm";

/** @type {(program: string, ...words: string[]) => void} */
const run = (program, ...words) => void execFileSync(program, words, { stdio: ["ignore", 2, 2] });

const [xtask, ...firstWords] = process.env.XTASK ? [process.env.XTASK] : ["cargo", "xtask"];
run(xtask, ...firstWords, "wasm", "federball-web", "npm", "js/bindings", "engine");

rmSync("dist", { recursive: true, force: true });
const base64 = Buffer.from(compress(readFileSync(wasm), 9)).toString("base64");
await build({
  entryPoints: ["js/federball.ts"],
  outfile: "dist/federball.js",
  bundle: true,
  format: "esm",
  target: "es2022",
  minify: true,
  keepNames: true,
  // Node prints the whole line of an uncaught error.
  lineLimit: 200,
  platform: "browser",
  banner: { js: "/*! Federball, MIT OR Apache-2.0. */" },
  plugins: [
    {
      name: "engine",
      setup(bundler) {
        bundler.onResolve({ filter: /^federball:wasm$/ }, ({ path }) => ({ path, namespace: "engine" }));
        bundler.onLoad({ filter: /./, namespace: "engine" }, () => ({ contents: `export const base64 = "${base64}"` }));
      },
    },
  ],
});

run(process.execPath, "node_modules/typescript/bin/tsc", "--project", "js");
for (const inner of ["chrome", "hand", "lzma"]) rmSync(`dist/${inner}.d.ts`);
const [classes] = readFileSync("js/bindings/engine.d.ts", "utf8").split("export type InitInput");
mkdirSync("dist/bindings");
writeFileSync("dist/bindings/engine.d.ts", classes);
for (const licence of ["LICENSE-MIT", "LICENSE-APACHE"]) cpSync(`../../${licence}`, `dist/${licence}`);
console.error(`dist/federball.js: ${Math.round(gzipSync(readFileSync("dist/federball.js")).length / 1000)} kB gzipped`);
