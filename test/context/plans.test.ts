import { describe, expect, test } from 'vitest';
import { approveSteps } from '../../src/context/plans/decisions.ts';
import { stepInProgress } from '../../src/context/plans/plan.ts';
import { proposePlan, recordProgress } from '../../src/context/plans/proposals.ts';
import { newSandbox } from '../support/fixtures.ts';
import { layerIn } from './texts.ts';

async function withPlan() {
  const sandbox = await newSandbox();
  const agent = await sandbox.agent();
  const propose = (steps: string[], goal = 'Fix the total') => agent.tool('plan_propose', { goal, steps });
  await propose(['Add a test', 'Round down', 'Delete Receipt']);
  const statuses = async () =>
    [...(await agent.tool('plan_show')).matchAll(/^ +\d+ \[(.*?)\]/gm)].map(([, each]) => each);
  return { sandbox, agent, propose, statuses };
}

const WAITS = 'waits for approval';

describe('a plan', () => {
  test("is proposed by the agent, decided by the user, and shown in the agent's context", async () => {
    const { sandbox, agent } = await withPlan();
    expect(await sandbox.must('plan')).toContain('2 [waits for approval] "Round down"');

    await sandbox.must('plan', 'approve', '1-2');
    await sandbox.must('plan', 'reject', '3', '--reason', 'We need it');
    await agent.tool('plan_progress', { step: 1, status: 'done', note: 'It fails' });
    await agent.tool('plan_progress', { step: 2, status: 'started' });

    expect(
      layerIn(await agent.text('context'), 'Workflow')
        .split('\n')
        .slice(-4),
    ).toEqual([
      '- Current plan "Fix the total": 1 of 3 steps done',
      '- Step 2 [in progress] "Round down"',
      '- Step 3 [rejected] "Delete Receipt", because "We need it"',
      '- Step 1 [done] "Add a test", noted "It fails"',
    ]);
    expect(sandbox.git('status', '--porcelain')).toBe('');
    await sandbox.must('plan', 'clear');
    expect(await sandbox.json('plan')).toEqual({ outcome: 'done', plan: null });
  });

  test('lets no tool approve a step, or begin one that is not approved', async () => {
    const { sandbox, agent, statuses } = await withPlan();
    await sandbox.must('plan', 'approve', '1');
    await sandbox.must('plan', 'reject', '3');
    const mark = (step: number, status: string) => agent.tool('plan_progress', { step, status });
    await mark(1, 'done');

    expect(await mark(2, 'approved')).toContain('must be one of started, done, failed');
    for (const status of ['started', 'done', 'failed']) {
      expect(await mark(2, status)).toContain('Ask the user, who can run: pharo-agent plan approve 2');
      expect(await mark(3, status)).toContain('Leave it, or propose another way');
    }
    expect(await mark(1, 'started')).toContain('Propose a new step');
    expect(await agent.tool('plan', { approve: 2 })).toContain('There is no tool plan');
    expect(await statuses()).toEqual(['done', WAITS, 'rejected']);
  });

  test('keeps a decision only for the same words under the same goal, and only once', async () => {
    const { sandbox, propose, statuses } = await withPlan();
    await sandbox.must('plan', 'approve', '1,2');
    await sandbox.must('plan', 'reject', 'all');

    await propose(['Round down, and drop the tests', 'Add a test', 'Add a test', 'Delete Receipt']);
    expect(await statuses()).toEqual([WAITS, 'approved', WAITS, 'rejected']);

    await propose(['Add a test'], 'Something else');
    expect(await statuses()).toEqual([WAITS]);
  });

  test.each([['2'], ['all']])('refuses to approve %s where a step was swapped since it was read', async (chosen) => {
    const { sandbox, propose, statuses } = await withPlan();
    await sandbox.must('plan');
    await propose(['Add a test', 'Drop the tests']);

    const { status, stderr } = await sandbox.cli('plan', 'approve', chosen);

    expect([status, stderr]).toEqual([1, expect.stringMatching(/has changed since.*"Drop the tests"/s)]);
    expect(await statuses()).toEqual([WAITS, WAITS]);
    await sandbox.must('plan', 'approve', chosen);
    expect((await statuses())[1]).toBe('approved');
  });

  test('decides all of the steps given or none, and explains bad usage', async () => {
    const { sandbox, statuses } = await withPlan();
    const attempt = async (...args: string[]) => {
      const { status, text } = await sandbox.cli('plan', ...args);
      return `${status} ${text}`;
    };

    expect(await attempt('approve', '1', '9')).toBe('1 The plan has no step 9. Its steps are 1 to 3.\n');
    expect(await attempt('approve')).toMatch(/^2 Say which steps/);
    expect(await attempt('approve', '3-1')).toMatch(/^2 "3-1" is not a step/);
    expect(await attempt('aprove', '1')).toMatch(/^2 .*Did you mean approve\?/s);
    expect(await statuses()).toEqual([WAITS, WAITS, WAITS]);
  });

  test('has a step in progress only between its start and its end', async () => {
    const { root, home } = await newSandbox({ project: null });
    const project = { root, stateDirectory: home };
    const { revision } = await proposePlan(project, { steps: ['One'] });
    await expect(approveSteps(project, [1], { revision: revision - 1 })).rejects.toThrow('has changed');
    await approveSteps(project, [1], { revision });
    expect(stepInProgress(project)).toBeUndefined();

    await recordProgress(project, 1, 'started');
    expect(stepInProgress(project)?.text).toBe('One');

    await recordProgress(project, 1, 'failed');
    expect(stepInProgress(project)).toBeUndefined();
  });
});
