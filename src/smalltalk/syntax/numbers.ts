import { SmalltalkSyntaxError } from './syntax-error.ts';

/** Where the number that starts at `start` ends: `-12`, `16r2A`, `2r1.01`, `3e-2`, `1.25s2`, `1_000`. */
export function endOfNumber(text: string, start: number): number {
  const digits = text[start] === '-' ? start + 1 : start;
  let end = endOfDigits(text, digits, 10);
  let radix = 10;
  if (text[end] === 'r') {
    radix = Number(text.slice(digits, end).replaceAll('_', ''));
    if (radix < 2) throw new SmalltalkSyntaxError('Expected a radix of 2 or more before the r', digits);
    const first = text[end + 1] === '-' ? end + 2 : end + 1;
    end = endOfDigits(text, first, radix);
    if (end === first) {
      const last = (Math.min(radix, 36) - 1).toString(36).toUpperCase();
      throw new SmalltalkSyntaxError(`Expected a digit from 0 to ${last} after the radix`, first);
    }
  }
  if (text[end] === '.' && digitAt(text, end + 1) < Math.min(radix, NO_DIGIT)) end = endOfDigits(text, end + 1, radix);
  return endOfSuffix(text, end);
}

/** An exponent or a scale. A letter that starts neither starts a message, as in `4squared`. */
function endOfSuffix(text: string, start: number): number {
  const letter = text[start];
  if (letter === 'e' || letter === 'd' || letter === 'q') {
    const first = text[start + 1] === '-' ? start + 2 : start + 1;
    const end = endOfDigits(text, first, 10);
    return end > first ? end : start;
  }
  if (letter !== 's' || /\p{L}/u.test(text[start + 1] ?? '')) return start;
  return endOfDigits(text, start + 1, 10);
}

function endOfDigits(text: string, start: number, radix: number): number {
  const limit = Math.min(radix, NO_DIGIT);
  let end = start;
  while (digitAt(text, end) < limit) end += text[end + 1] === '_' && digitAt(text, end + 2) < limit ? 2 : 1;
  return end;
}

const NO_DIGIT = 36;

function digitAt(text: string, offset: number): number {
  const code = text.charCodeAt(offset);
  if (code >= 0x30 && code <= 0x39) return code - 0x30;
  const lowerCase = code | 0x20;
  return lowerCase >= 0x61 && lowerCase <= 0x7a ? lowerCase - 0x61 + 10 : NO_DIGIT;
}

/** Whether a number, as it was written, is an integer from 0 to 255. */
export function isByte(number: string): boolean {
  const plain = Number(number);
  if (Number.isInteger(plain) && !number.includes('.')) return plain >= 0 && plain <= 255;
  const parts = /^(?:(\d+)r)?([\da-z]+)$/i.exec(number.replaceAll('_', ''));
  if (!parts) return false;
  const [, radix, digits = ''] = parts;
  if (!radix) return Number(digits) <= 255;
  return endOfDigits(digits, 0, Number(radix)) === digits.length && Number.parseInt(digits, Number(radix)) <= 255;
}
