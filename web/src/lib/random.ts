/**
 * Returns a unique ID that cannot be guessed. It avoids crypto.randomUUID, which browsers do not provide over plain
 * HTTP.
 */
export function randomId(): string {
  const digits = [...crypto.getRandomValues(new Uint8Array(16))].map((byte) => byte.toString(16).padStart(2, "0"));
  return Date.now().toString(36) + digits.join("");
}
