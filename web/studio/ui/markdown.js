// The guide and the language server's answers, as elements.

import DOMPurify from "dompurify";
import { marked } from "marked";

const ALLOWED_TAGS =
  "h1 h2 h3 h4 p ul ol li table thead tbody tr th td pre code em strong a blockquote br".split(" ");

/**
 * Nothing in the result can run, fetch or be styled.
 * @param {string} text
 */
export const markdown = (text) =>
  DOMPurify.sanitize(marked.parse(text, { async: false }), {
    ALLOWED_TAGS,
    ALLOWED_ATTR: ["href", "class"],
    RETURN_DOM_FRAGMENT: true,
  }) ?? new DocumentFragment();
