// Files that the game sends, in base64.

/** @param {string} data */
export const toBlob = (data) => new Blob([Uint8Array.from(atob(data), (c) => c.charCodeAt(0))]);

/**
 * @param {string} name
 * @param {string} data
 */
export function download(name, data) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(toBlob(data));
  link.download = name;
  link.click();
  URL.revokeObjectURL(link.href);
}
