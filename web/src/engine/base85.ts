// Four bytes as five characters, which makes the page a sixteenth smaller than base 64 would.

const BASE = 85;
const FIRST_CODE = 40;
/** A less-than sign could end the element that holds the text, so a tilde stands in for it. */
const [UNSAFE, STAND_IN] = ["<", "~"];

/** The length must be a multiple of four, as that of an xz file is. */
export function encode(bytes: Uint8Array): string {
  const words = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const codes = new Uint8Array((bytes.length / 4) * 5);
  for (let word = 0; word < bytes.length / 4; word++) {
    let rest = words.getUint32(4 * word);
    for (let digit = 4; digit >= 0; digit--) {
      codes[5 * word + digit] = FIRST_CODE + (rest % BASE);
      rest = Math.floor(rest / BASE);
    }
  }
  return new TextDecoder().decode(codes).replaceAll(UNSAFE, STAND_IN);
}

export function decode(given: string): ArrayBuffer {
  const text = given.replaceAll(STAND_IN, UNSAFE);
  const words = new DataView(new ArrayBuffer((text.length / 5) * 4));
  for (let word = 0; word < text.length / 5; word++) {
    let sum = 0;
    for (let digit = 0; digit < 5; digit++) sum = sum * BASE + text.charCodeAt(5 * word + digit) - FIRST_CODE;
    words.setUint32(4 * word, sum);
  }
  return words.buffer;
}
