// What the tests share: the package as a user gets it, a server, a browser and the native command.

import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { delimiter, extname, join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";

import { chromium } from "playwright-core";

export const source = fileURLToPath(new URL("..", import.meta.url));

/** Packs the package and installs it in a new project outside the checkout. */
export async function install() {
  const project = mkdtempSync(join(tmpdir(), "federball-"));
  process.on("exit", () => rmSync(project, { recursive: true }));
  const npm = (cwd, ...words) => execFileSync("npm", [...words, "--silent"], { cwd, encoding: "utf8" }).trim();
  const tarball = join(project, npm(source, "pack", "--pack-destination", project));
  writeFileSync(join(project, "package.json"), '{ "type": "module" }');
  npm(project, "install", "--offline", tarball);
  const entry = createRequire(join(project, "package.json")).resolve("federball");
  return { project, entry, federball: await import(pathToFileURL(entry)) };
}

export function runCommand(cwd, ...words) {
  const command = process.env.FEDERBALL ?? join(source, "../../target/debug/federball");
  if (!existsSync(command)) throw new Error(`${command} is missing: run \`cargo build\`, or set FEDERBALL`);
  return execFileSync(command, words, { cwd, stdio: "pipe", encoding: "utf8" });
}

export async function serve(folder) {
  const types = { ".html": "text/html", ".js": "text/javascript" };
  const server = createServer((request, response) => {
    const file = join(folder, new URL(request.url, "http://localhost").pathname);
    if (!existsSync(file)) return response.writeHead(404).end();
    response.writeHead(200, { "content-type": types[extname(file)] ?? "text/plain" }).end(readFileSync(file));
  });
  await new Promise((ready) => server.listen(0, "127.0.0.1", ready));
  server.unref();
  return `http://127.0.0.1:${server.address().port}`;
}

export function launchBrowser() {
  const onPath = process.env.PATH.split(delimiter).flatMap((folder) =>
    ["chromium", "google-chrome"].map((name) => join(folder, name)),
  );
  const executablePath = process.env.CHROMIUM ?? onPath.find((path) => existsSync(path));
  if (!executablePath) throw new Error("these tests need Chromium: put it on PATH, or set CHROMIUM");
  return chromium.launch({ executablePath, args: ["--enable-unsafe-swiftshader"] });
}

/** Opens a page for one test, which fails if the page throws or logs an error. */
export async function openPage(context, browser, address, options = {}) {
  const page = await browser.newPage({ viewport: { width: 640, height: 600 }, ...options });
  page.setDefaultTimeout(90_000);
  const errors = [];
  page.on("pageerror", (error) => errors.push(error.message));
  page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
  context.after(async () => {
    await page.close();
    if (errors.length > 0) throw new Error(`the page reported: ${errors.join("; ")}`);
  });
  await page.goto(address);
  return page;
}
