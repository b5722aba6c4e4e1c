/** The value in a file, with or without a byte order mark. Throws if there is none. @param {Blob} file */
export async function jsonIn(file) {
  const bytes = new Uint8Array(await file.arrayBuffer());
  const encoding = { 255: "utf-16le", 254: "utf-16be" }[bytes[0]] ?? "utf-8";
  return JSON.parse(new TextDecoder(encoding, { fatal: true }).decode(bytes));
}
