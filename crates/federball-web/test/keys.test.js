// The types of scenes are generated from the grammar. This holds what TypeScript makes of them to the JSON Schema.

import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";

import ts from "typescript";

import { runCommand, source } from "./support.js";

/** What JavaScript leaves out: it reads no files, and `body` is written only by saving a world. */
const LEFT_OUT = /^(balls|body)\b|\.file$/;

const file = join(source, "js/definitions.ts");
const program = ts.createProgram([file], { strict: true, target: ts.ScriptTarget.ES2022, types: [] });
const checker = program.getTypeChecker();

const camelCase = (key) => key.replace(/_(.)/g, (_, letter) => letter.toUpperCase());
const within = (path, key) => (path ? `${path}.${key}` : key);

/** Yields the path of every key, whether it is required, and its choices. */
function* keysOfSchema(schema, path = "") {
  const table = schema.additionalProperties || schema;
  for (const [name, key] of Object.entries(table.properties ?? {})) {
    const choices = [key, ...(key.anyOf ?? [])].flatMap((form) => form.enum ?? []).sort();
    yield [within(path, camelCase(name)), { required: table.required.includes(name), choices }];
    yield* keysOfSchema(key, within(path, camelCase(name)));
  }
}

const alternatives = (type) => (type.isUnion() ? type.types : [type]);
const isRequired = (symbol) => symbol !== undefined && !(symbol.flags & ts.SymbolFlags.Optional);
const isOwn = (symbol) => symbol.declarations?.every((place) => place.getSourceFile().fileName === file) ?? true;

/** The same for a type, looking through lists, records and unions. */
function* keysOfType(type, path = "") {
  const tables = alternatives(type).flatMap((one) =>
    alternatives(one.getNumberIndexType() ?? one.getStringIndexType() ?? one),
  );
  const symbols = tables.flatMap((table) => checker.getPropertiesOfType(table).filter(isOwn));
  for (const symbol of symbols) {
    const { name } = symbol;
    assert.ok(symbol.getDocumentationComment(checker).length > 0, `${within(path, name)} has no comment`);
    const inner = checker.getNonNullableType(checker.getTypeOfSymbol(symbol));
    const required = tables.every((table) => isRequired(table.getProperty(name)));
    const choices = alternatives(inner).flatMap((one) => (one.isLiteral() ? [one.value] : []));
    yield [within(path, name), { required, choices: choices.sort() }];
    yield* keysOfType(inner, within(path, name));
  }
}

test("the types have the keys of scene files, with the same choices and the same ones required", () => {
  const exports = checker.getExportsOfModule(checker.getSymbolAtLocation(program.getSourceFile(file)));
  const typed = Object.fromEntries(
    keysOfType(checker.getDeclaredTypeOfSymbol(exports.find((e) => e.name === "Scene"))),
  );
  const real = [...keysOfSchema(JSON.parse(runCommand(source, "schema")))].filter(([path]) => !LEFT_OUT.test(path));
  // With no file to name, a mesh must be written out.
  for (const [path, key] of real) key.required ||= /^mesh\.(vertices|triangles)$/.test(path);
  assert.ok("spring.muscle.phase" in typed);
  assert.deepEqual(typed, Object.fromEntries(real));
});
