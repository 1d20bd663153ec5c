const SEPARATOR = "[-_:/.|@#=]";
const LOST = "(undefined|null|NaN)";

/**
 * Patterns of a template string in which a value was missing. They must not match ids or words that only look similar.
 */
const SIGNS = [
  // A value at the end or in the middle. At the start it is usually a word, as in "undefined-behaviour".
  new RegExp(`^${LOST}($|[:/|])|${SEPARATOR}${LOST}($|${SEPARATOR})|undefined$`),
  /\[object \w+\]/,
  // An empty value after a word. A random id may end in "-", but is not all lower-case letters.
  /(^|:)([a-z]+-)*[a-z]+[-:]$/,
  // A user's name or a path may end in one of these, so they count only after a word that announces an id.
  /(^|[-_:/])(user|org|tenant|customer|account|team|project|workspace|session|thread)s?([-_]?id)?[_/.=]$/,
];

/** Whether a label looks like `user-${id}` with no id: "user-undefined", "user-null", "user-" and the like. */
export const showsMissingValue = (label: string): boolean => SIGNS.some((sign) => sign.test(label));
