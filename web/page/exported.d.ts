// What `export` writes into the page.

export interface Card {
  ifid: string;
  /** A name that is safe in a file name. */
  slug: string;
  /** The languages on offer. The first is the default. */
  languages: string[];
  /** Whether the browser's own languages come before the default. */
  followsBrowser: boolean;
  strings: Record<string, Record<string, string>>;
  maxLogBytes: number;
}
