// Each check answers what it saw work, or throws a Refusal that says what did not.
import { join, resolve } from 'node:path';
import type { FoundSelectors } from '../../../bridge/browse-operations.ts';
import type { OperationName } from '../../../bridge/operations.ts';
import { stopImage } from '../../../lifecycle/lifecycle.ts';
import { cloneAt } from '../../../repositories/clones.ts';
import { stringLiteral } from '../../../smalltalk/syntax/literals.ts';
import { Refusal } from '../../../support/errors.ts';
import { count, lines } from '../../../support/text.ts';
import { isInStep, standingNotices } from '../../../sync/notices.ts';
import type { SyncState } from '../../../sync/synchronizer.ts';
import { TRIAL_IMAGE } from '../../../verify/trial.ts';
import type { Call } from '../../../workspace/call.ts';
import type { Image } from '../../../workspace/image.ts';
import { runTests } from '../../run/test.ts';
import { isGreen, renderTests } from '../../run/test-report.ts';
import { copySample, ownGit, TESTS_PACKAGE } from './project.ts';

export async function loadsFiles(call: Call): Promise<string> {
  await requireInStep(call);
  return 'a Tonel package was loaded';
}

export async function passesTests(call: Call, classNames: string[]): Promise<string> {
  const codeBase = await call.codeBase(TRIAL_IMAGE);
  if (!codeBase.live) throw new Refusal('This image cannot read or change code for pharo-agent.');
  const report = await runTests(codeBase, classNames);
  // Its stacks go with the image.
  for (const { failure } of report.outcomes) delete failure?.handle;
  if (!isGreen(report)) throw new Refusal(renderTests(report));
  return `${report.passed} of ${count(report.total, 'test')} passed`;
}

export async function profiles(call: Call): Promise<string> {
  const image = await imageWith('profile', 'MessageTally', call);
  const result = await image.ask('profile', { code: 'PhASpecimen new spinFor: 200 milliSeconds', repeat: 1 });
  if ('refusal' in result) throw new Refusal(result.refusal);
  if (!result.project.some(({ selector }) => selector === 'spinFor:'))
    throw new Refusal(`None of its ${count(result.samples, 'sample')} shows the method that was running.`);
  return 'its samples show the method that was running';
}

export async function findsSelector(call: Call): Promise<string> {
  const image = await imageWith('findSelector', 'method finder', call);
  const { found = [] } = (await image.ask('findSelector', {
    expressions: ["'ab'", "'AB'"],
  })) as Partial<FoundSelectors>;
  if (!found.some(({ selector }) => selector === 'asUppercase'))
    throw new Refusal("It did not find asUppercase from 'ab' and 'AB'.");
  return 'it found a selector from an example';
}

export async function writesBack(call: Call): Promise<string> {
  await printed("PhASpecimen compile: 'madeInImage ^ 1' classified: 'samples'", call);
  if (!(await isInFiles('PhASpecimen>>madeInImage', call)))
    throw new Refusal('A method that was compiled in the image did not reach its file.');
  return 'a compiled method reached its file';
}

export async function commitsWithIceberg(call: Call, gitFault: string | undefined): Promise<string> {
  const image = await imageWith('followCheckout', 'Iceberg', call);
  const fault = gitFault ?? (await stateOf(call)).icebergFault;
  if (fault) throw new Refusal(`Iceberg does not know the checkout: ${fault}`);
  const { root } = call.workspace.project;
  await printed("PhASpecimen compile: 'committed ^ 1' classified: 'samples'", call);
  const known = (await image.ask('repositories', {})).find(({ location }) => location && resolve(location) === root);
  if (!known?.location || !known.changes.some(({ key }) => key === 'PhASpecimen>>committed'))
    throw new Refusal(lines('Iceberg does not show a method that was added.', known?.fault));

  // A copy of the user's image knows their own repositories too.
  const repository = `(IceRepository registry detect: [ :each | each location = ${stringLiteral(known.location)} asFileReference ])`;
  await ownGit(root, 'branch', 'before');
  await printed(`${repository} commitWithMessage: 'Add a method'`, call);
  if (!(await ownGit(root, 'show', 'HEAD', '--', `src/${TESTS_PACKAGE}`)).includes('+PhASpecimen >> committed'))
    throw new Refusal("Git does not have the method in Iceberg's commit.");
  await printed(`(${repository} branchNamed: 'before') checkout`, call);
  const isInImage = (await printed('PhASpecimen includesSelector: #committed', call)) === 'true';
  if (isInImage || (await isInFiles('PhASpecimen>>committed', call)))
    throw new Refusal('A method of one branch stayed after a switch to another.');
  return 'it showed a change, committed it and switched branch';
}

export async function loadsBaselines(call: Call): Promise<string> {
  const image = await imageWith('load', 'Metacello', call);
  const { root } = call.workspace.project;
  const library = join(root, '..', 'library');
  copySample('PhASampleLibrary', library);
  await image.ask('load', { name: 'PhASampleLibrary', repository: cloneAt(library).url, groups: [], clones: {} });
  copySample('PhASampleProject', join(root, 'src'));
  await requireInStep(call);
  for (const name of ['PhASampleLibrary', 'PhASampleProject'])
    if ((await printed(`Smalltalk hasClassNamed: #${name}`, call)) !== 'true')
      throw new Refusal(`BaselineOf${name} did not bring its class.`);
  return "a library's baseline and the project's were loaded";
}

export async function reopens(call: Call): Promise<string> {
  const image = call.image(TRIAL_IMAGE);
  await printed('kept := 6 * 7', call);
  const stopped = await stopImage(image.folder, true);
  image.forget();
  if (!stopped?.saved) throw new Refusal(stopped?.saveFault ?? 'The image had ended before it was saved.');
  if ((await printed('kept', call)) !== '42') throw new Refusal('A variable did not outlast the save.');
  return 'the image opened again with its objects';
}

async function imageWith(operation: OperationName, library: string, call: Call): Promise<Image> {
  const image = call.image(TRIAL_IMAGE);
  const { capabilities } = await image.request('sync', {});
  if (!capabilities.includes(operation)) throw new Refusal(`This image has no ${library} that pharo-agent can use.`);
  return image;
}

async function stateOf(call: Call): Promise<SyncState> {
  return (await call.image(TRIAL_IMAGE).request('sync', {})).state as SyncState;
}

async function requireInStep(call: Call): Promise<void> {
  const state = await stateOf(call);
  if (!isInStep(state)) throw new Refusal(lines(standingNotices(state, 10)));
}

async function isInFiles(key: string, call: Call): Promise<boolean> {
  return Boolean((await call.workspace.checkout()).definition(key));
}

async function printed(code: string, call: Call): Promise<string | undefined> {
  const result = await call.image(TRIAL_IMAGE).ask('evaluate', { code, limit: 100 });
  return 'value' in result ? result.value : undefined;
}
