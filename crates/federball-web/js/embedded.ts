// The WebAssembly lies inside the module, so that no bundler or server has to know about it. It is not packed, since the
// platform unpacks only asynchronously, and all must be ready once the module has run.

/** `build.js` defines it. A server compresses hexadecimal digits better than Base64, as they keep to byte boundaries. */
declare const FEDERBALL_WASM_HEX: string;

const [ZERO, NINE, A] = [..."09a"].map((digit) => digit.charCodeAt(0));

/** The WebAssembly of the module that this is bundled into. */
export function embeddedWasm(): Uint8Array {
  const digit = (index: number): number => {
    const code = FEDERBALL_WASM_HEX.charCodeAt(index);
    return code <= NINE ? code - ZERO : code - A + 10;
  };
  const bytes = new Uint8Array(FEDERBALL_WASM_HEX.length / 2);
  for (let index = 0; index < bytes.length; index++) bytes[index] = 16 * digit(2 * index) + digit(2 * index + 1);
  return bytes;
}
