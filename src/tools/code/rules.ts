import * as z from 'zod';
import type { Rule } from '../../bridge/browse-operations.ts';
import { Refusal } from '../../support/errors.ts';
import { didYouMean } from '../../support/nearest.ts';
import { byName, count, groupBy, indent, lines, section } from '../../support/text.ts';
import type { Live } from '../../workspace/code-base.ts';
import { defineTool, imageArgument, offsetArgument } from '../tool.ts';

const EXPLAINED = 3;

export const rules = defineTool({
  name: 'rules',
  effect: 'reads',
  needs: 'rules',
  description: "Explain the rule behind one of Pharo's critiques, or list the rules.",
  input: z.object({
    rule: z.string().optional().describe("Its name, its group, or words of a critique's message. Default: list all"),
    offset: offsetArgument,
    image: imageArgument,
  }),
  bare: ['rule'],
  example: "'unused instance variable'",
  keywords: 'why warning hint mean meaning reason rationale lint linter renraku smell complaint',
  async run({ rule, image }, call) {
    const all = await ((await call.codeBase(image, { needsImage: true })).live as Live).image.ask('rules', {});
    const found = rule === undefined ? all : rulesCalled(rule, all);
    if (found.length === 0) throw noSuchRule(rule ?? '', all);
    return { rules: found.sort((a, b) => byName(a.group, b.group) || byName(a.name, b.name)) };
  },
  render({ rules: found }, { rule }) {
    if (found.length <= EXPLAINED)
      return lines(
        found.map(
          ({ name, title, severity, group, rationale }) =>
            `${name}: ${title} (${severity}, ${group})\n${indent(rationale.trim())}`,
        ),
      );
    const groups = [...groupBy(found, ({ group }) => group)];
    if (rule === undefined)
      return lines(
        `${count(found.length, 'rule')}. Name a group to list it.`,
        groups.map(([group, own]) => `${group} (${own.length})`),
      );
    return lines(
      groups.map(([group, own]) =>
        section(
          group,
          own.map(({ name, title, severity }) => `${name}: ${title} (${severity})`),
        ),
      ),
      'Name one to have it explained.',
    );
  },
});

/** By name, title or group, else by words of those. A message's `[detail]` is not part of its rule's title. */
export function rulesCalled<R extends Pick<Rule, 'name'> & Partial<Rule>>(text: string, all: R[]): R[] {
  const wanted = text.trim().toLowerCase();
  const labelsOf = ({ name, title = '', group = '' }: R): string[] =>
    [name, title, group].map((each) => each.trim().toLowerCase());
  const tests: ((rule: R) => boolean)[] = [
    (rule) => labelsOf(rule).includes(wanted),
    (rule) => labelsOf(rule).includes(wanted.replace(/^\[.*?\] /, '')),
    (rule) => wanted.split(/\s+/).every((word) => labelsOf(rule).join(' ').includes(word)),
  ];
  return wanted === '' ? [] : (tests.map((test) => all.filter(test)).find((found) => found.length > 0) ?? []);
}

export function noSuchRule(text: string, all: Pick<Rule, 'name'>[]): Refusal {
  const near = didYouMean(
    text,
    all.map(({ name }) => name),
  );
  return new Refusal(`No rule matches "${text}".${near || ' The rules tool lists them.'}`);
}
