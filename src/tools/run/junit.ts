import { renderFailure } from '../../bridge/failure.ts';
import { groupBy, lines } from '../../support/text.ts';
import { describeFault, isFault, type Outcome, type TestReport } from './test-report.ts';

interface Case {
  suite: string;
  name: string;
  milliseconds: number;
  /** The element that says how it did not pass. */
  verdict?: { element: 'failure' | 'error' | 'skipped'; message: string; type?: string; text?: string };
}

/** A run as JUnit XML, with one suite for each test class. A run that did not finish has an error that says so. */
export function junitXml({ times = [], outcomes, abortedBy }: TestReport): string {
  const pending = groupBy(outcomes, ({ name }) => name);
  const cases = times.map(([name, milliseconds]) => caseOf(name, milliseconds, pending.get(name)?.shift()));
  if (abortedBy) {
    const verdict = { element: 'error', message: abortedBy.message, text: renderFailure(abortedBy) } as const;
    cases.push({ suite: 'pharo-agent', name: 'The test run did not finish', milliseconds: 0, verdict });
  }
  const suites = [...groupBy(cases, ({ suite }) => suite)].flatMap(([name, own]) => [
    `  <testsuite${attributes({ name, ...totalsOf(own) })}>`,
    ...own.map(renderCase),
    '  </testsuite>',
  ]);
  return `${lines('<?xml version="1.0" encoding="UTF-8"?>', `<testsuites${attributes(totalsOf(cases))}>`, suites, '</testsuites>')}\n`;
}

function caseOf(fullName: string, milliseconds: number, outcome: Outcome | undefined): Case {
  const [suite = '', ...rest] = fullName.split('>>');
  const common = { suite, name: rest.join('>>'), milliseconds };
  if (!outcome) return common;
  if (!isFault(outcome))
    return { ...common, verdict: { element: 'skipped', message: outcome.reason ?? 'Expected failure' } };
  const text = describeFault(outcome);
  const element = outcome.status === 'error' ? 'error' : 'failure';
  return {
    ...common,
    verdict: { element, message: text.split('\n')[0] as string, type: outcome.failure?.errorClass, text },
  };
}

function totalsOf(cases: Case[]): Record<string, string | number> {
  const tally = (element: string): number => cases.filter(({ verdict }) => verdict?.element === element).length;
  const time = seconds(cases.reduce((sum, { milliseconds }) => sum + milliseconds, 0));
  return { tests: cases.length, failures: tally('failure'), errors: tally('error'), skipped: tally('skipped'), time };
}

function renderCase({ suite, name, milliseconds, verdict }: Case): string {
  const start = `    <testcase${attributes({ classname: suite, name, time: seconds(milliseconds) })}`;
  if (!verdict) return `${start}/>`;
  const { element, text = '', ...details } = verdict;
  return lines(`${start}>`, `      <${element}${attributes(details)}>${escaped(text)}</${element}>`, '    </testcase>');
}

function seconds(milliseconds: number): string {
  return (milliseconds / 1000).toFixed(3);
}

function attributes(values: Record<string, string | number | undefined>): string {
  return Object.entries(values)
    .map(([name, value]) => (value === undefined ? '' : ` ${name}="${escaped(String(value))}"`))
    .join('');
}

/** XML has no way to write most control characters. */
function escaped(text: string): string {
  return text
    .replace(/[^\P{Cc}\t\n]|\p{Cs}|[\uFFFE\uFFFF]/gu, '\uFFFD')
    .replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`);
}
