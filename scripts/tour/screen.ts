import { styleText } from 'node:util';

type Style = Extract<Parameters<typeof styleText>[0], string>;

const ANSWER_LINES = 14;

const LINE_STYLES: [RegExp, Style][] = [
  [/^\+|^\d+ tests?: \d+ passed(?!,)/, 'green'],
  [/^-|^FAILED|^ERROR/, 'red'],
  [/^@@|^\(/, 'dim'],
  [/^Note:/, 'yellow'],
];

export function heading(text: string): void {
  console.log(`\n${styleText('inverse', `== ${text} ==`)}`);
}

export function title(number: number, text: string): void {
  console.log(`\n${styleText('bold', `${number}. ${text}`)}`);
}

export function say(text: string, style: Style = 'reset'): void {
  console.log(styleText(style, text));
}

export function showToolCall(name: string, args: object): void {
  const shown = Object.keys(args).length > 0 ? ` ${JSON.stringify(args)}` : '';
  console.log(`   ${styleText('cyan', `agent> ${styleText('bold', name)}${shown}`)}`);
}

export function showCommand(command: string): void {
  console.log(`   ${styleText('magenta', `shell> ${command}`)}`);
}

export function showAnswer(text: string, milliseconds?: number): void {
  const lines = text.trimEnd().replaceAll('\t', '  ').split('\n');
  const margin = styleText('dim', '   │ ');
  for (const line of lines.slice(0, ANSWER_LINES)) {
    const style = LINE_STYLES.find(([pattern]) => pattern.test(line))?.[1];
    console.log(margin + (style ? styleText(style, line) : line));
  }
  const footer = [
    lines.length > ANSWER_LINES && `${lines.length - ANSWER_LINES} more lines`,
    milliseconds !== undefined && `${Math.round(milliseconds)} ms`,
  ].filter(Boolean);
  if (footer.length > 0) say(`   └ ${footer.join(', ')}`, 'dim');
}
