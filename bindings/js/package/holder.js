// Whose a token is. An account's JWT is replaced as it expires, and its holder stays the same.

/**
 * @param {string | undefined} token
 * @returns {string | undefined} A JWT's issuer and subject, unchecked; and any other token as it is.
 */
export function holderOf(token) {
  try {
    const [, claims = ''] = token?.split('.') ?? [];
    const { iss, sub } = JSON.parse(atob(claims.replaceAll('-', '+').replaceAll('_', '/')));
    return JSON.stringify([iss, sub]);
  } catch {
    return token;
  }
}

/**
 * Whether the same player may yet bring a token that works, where this one has been refused.
 * @param {string | undefined} token
 */
export function isRenewable(token) {
  return !token || holderOf(token) !== token;
}
