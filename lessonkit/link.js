/**
 * Gives each module an address, so that modules that came as text can import each other.
 * @param {(string | number)[][]} modules In pieces: a number stands for an earlier one's address.
 */
export default function link(modules) {
  /** @type {string[]} */
  const addresses = [];
  for (const pieces of modules) {
    const text = pieces.map((piece) => (typeof piece === "number" ? addresses[piece] : piece));
    addresses.push(URL.createObjectURL(new Blob(text, { type: "text/javascript" })));
  }
  return addresses;
}
