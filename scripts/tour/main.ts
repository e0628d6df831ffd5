// The tour that `npm start` plays: an agent's work on the example, through a real MCP client.
import { messageOf } from '../../src/support/errors.ts';
import { pharo } from '../../test/support/pharo.ts';
import { CHECKOUT_STEPS } from './checkout-steps.ts';
import { LIVE_STEPS } from './live-steps.ts';
import { heading, say, showAnswer, showCommand, title } from './screen.ts';
import { Stage, type Step } from './stage.ts';

const INTERRUPTED = 130;

async function play(stage: Stage, steps: Step[], firstNumber: number): Promise<void> {
  for (const [index, step] of steps.entries()) {
    title(firstNumber + index, step.title);
    await step.play(stage);
  }
}

/** Answers why Pharo did not start, if it did not. */
async function startPharo(stage: Stage): Promise<string | undefined> {
  say(pharo ? '\nUsing the Pharo at hand.' : '\nDownloading the stable Pharo. It is kept for next time.');
  const declared = pharo && (await stage.cli('image', 'add', 'dev', '--from', pharo.image));
  if (declared?.error) return declared.error;
  showCommand('pharo-agent image start');
  const start = performance.now();
  const started = await stage.cli<{ pharo: string; linked: string[] }>('image', 'start');
  if (started.error) return started.error;
  showAnswer(`Pharo ${started.pharo}, with ${started.linked.toSorted().join(', ')}`, performance.now() - start);
  return undefined;
}

async function tour(stage: Stage): Promise<void> {
  say('pharo-agent, on a temporary copy of examples/shop. Each agent> line is a real MCP call.');
  await stage.open();
  heading('With the checkout alone');
  await play(stage, CHECKOUT_STEPS, 1);
  heading('With a live Pharo image');
  const obstacle = await startPharo(stage);
  if (obstacle) {
    say(`\nPharo could not be started. ${obstacle}`, 'yellow');
    say('\nSo these steps were left out. docs/recorded/tour.md has a recording of them.');
    for (const [index, step] of LIVE_STEPS.entries()) say(`  ${CHECKOUT_STEPS.length + index + 1}. ${step.title}`);
    return;
  }
  await play(stage, LIVE_STEPS, CHECKOUT_STEPS.length + 1);
  say('\nThat was the whole tour. In your own project, pharo-agent init connects your agent: see README.md.', 'bold');
}

const interruption = new AbortController();
for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => interruption.abort());
// A reader such as `head` may go away, and the image must still be stopped.
process.stdout.on('error', () => interruption.abort());

const stage = new Stage(pharo?.vm, interruption.signal);
let isFinished = false;
try {
  await tour(stage);
  isFinished = true;
} catch (error) {
  const { aborted } = interruption.signal;
  console.error(aborted ? '\nInterrupted. Cleaning up.' : `\nThe tour failed: ${messageOf(error)}`);
  process.exitCode = aborted ? INTERRUPTED : 1;
} finally {
  await stage.close({ keepsProject: isFinished });
}
if (isFinished) {
  say("\nTo see these calls and diffs in the console, open it on the tour's project:", 'bold');
  for (const command of stage.consoleCommands) say(`  ${command}`);
}
