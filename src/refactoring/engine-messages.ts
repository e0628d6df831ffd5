// Pharo's engine words its messages for a dialog. The bridge answers yes to each question, so force is that yes.
import { listSome } from '../support/text.ts';

/** Messages that mislead, or do not say what a yes does, and what to say instead. */
const CONSEQUENCES: [question: RegExp, statement: string][] = [
  [
    /Do you want to copy down the superclass method to the classes that don't define (\S+?) ?\?/,
    'The superclass already answers #$1. With force, the method that it had is copied down to its subclasses that do not define #$1, so that they behave as before.',
  ],
  // As a warning this comes from pull_up alone, and is the text of the opposite condition.
  [
    /Selectors must be defined in the class\./,
    'The superclass has its own method of that name. With force, this one replaces it.',
  ],
  // Pharo 13 puts this before a text that is right as it stands.
  [/NOT (Variable \S+ is still referenced)/, '$1'],
  [
    /Do you want to remove duplicate subclass methods\?/,
    'Other subclasses have the same method. With force, theirs are removed.',
  ],
  [
    /Not all subclasses have an? (instance|class) variable named\. Do you want (?:to )?pull up this variable anyway\? ?(\S+)\./,
    'Not all subclasses have the $1 variable $2. With force, it moves to the superclass, and they all get it.',
  ],
];

/** These add nothing to the statement before them. */
const EMPTY_QUESTION = /(?:Browse|Try (?:again|another)|(?:Do you want to )?proceed|Remove anyway)[^?.]*\?/gi;
const QUESTION = /(?:Do you want|Would you like)(?: to)? ([^?]*?)(?: anyway)? ?\?/gi;

/** The engine's model of a class prints with this before its name. */
const MODEL_PREFIX = /(?<![\p{L}\d_-])rb-(?=[\p{L}_])/gu;

/** Every sender, each behind the selector and an arrow. */
const SENDERS = /Method\(s\) have senders: ?(#\S+?)->(.*);/;

/** It comes along with the list of senders, and reads as if force would not help. */
const HAS_SENDERS = 'Cannot remove method because it has senders';

export function asWarnings(messages: string[]): string[] {
  const namesSenders = messages.some((message) => SENDERS.test(plain(message)));
  return messages.filter((message) => !namesSenders || plain(message) !== HAS_SENDERS).map(asWarning);
}

export function asWarning(message: string): string {
  const stated = CONSEQUENCES.reduce(
    (text, [question, statement]) => text.replace(question, statement),
    plain(message).replace(
      SENDERS,
      (_, selector: string, senders: string) =>
        `${selector} is still sent by ${listSome(senders.split(`; ${selector}->`))}.`,
    ),
  );
  return (
    squeezed(stated.replace(EMPTY_QUESTION, '').replace(QUESTION, 'With force, Pharo will $1.')) ||
    'Pharo asks whether to go on, and gives no reason.'
  );
}

/** Force does not lift a refusal, so its questions go. */
export function asRefusal(message: string): string {
  const text = plain(message);
  return (
    squeezed(text.replace(EMPTY_QUESTION, '').replace(QUESTION, '')) ||
    text ||
    'one of its preconditions does not hold.'
  );
}

function plain(message: string): string {
  return squeezed(message.replaceAll('<n>', ' ').replace(MODEL_PREFIX, ''));
}

function squeezed(text: string): string {
  return text.replace(/\s+/g, ' ').trim();
}
