// What cannot be found out by trying it.

/** Safari, and every browser on an iPhone or iPad. */
export const isWebKit = /AppleWebKit/.test(navigator.userAgent) && !/Chrom|Android/.test(navigator.userAgent);
