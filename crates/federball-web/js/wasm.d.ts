/** The engine as LZMA, which `build.js` puts in. */
declare module "federball:wasm" {
  export const base64: string;
}
