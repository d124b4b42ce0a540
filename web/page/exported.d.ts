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
  looks: Looks;
}

export interface Looks {
  /** By path from the world's folder. */
  pictures: Record<string, PictureFile>;
  cover: string | null;
  /** Whether the author's colours are light or dark, if there are any. */
  scheme: "light" | "dark" | null;
  hasMap: boolean;
  hasGoTo: boolean;
}

export interface PictureFile {
  /** The element that holds it, in base64. */
  id: string;
  type: string;
  size: [width: number, height: number] | null;
}
