/** 32 hex digits that nobody can guess: a seed, or an `Idempotency-Key`. */
export function randomHex() {
  return Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) => byte.toString(16).padStart(2, '0')).join('');
}
