// The constants that scripts/build_site.py defines.

/** A hash of the game's Python in the page, and of the whole folder in the service worker. */
declare const VERSION: string;
/** The files that the service worker keeps. */
declare const FILES: string[];
/** The script that holds each part of the runtime. */
declare const PARTS: Record<string, string>;
/** The answers that need no Python, by their paths. */
declare const ANSWERS: Record<string, string>;
