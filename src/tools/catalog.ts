import { Refusal, UsageError } from '../support/errors.ts';
import { didYouMean } from '../support/nearest.ts';
import type { Watch } from '../support/progress.ts';
import type { Call } from '../workspace/call.ts';
import type { Workspace } from '../workspace/workspace.ts';
import { dependencies } from './browse/dependencies.ts';
import { examples } from './browse/examples.ts';
import { findSelector } from './browse/find-selector.ts';
import { hierarchy } from './browse/hierarchy.ts';
import { understands } from './browse/understands.ts';
import { users } from './browse/users.ts';
import { check } from './code/check.ts';
import { fix } from './code/fix.ts';
import { read } from './code/read.ts';
import { rules } from './code/rules.ts';
import { search } from './code/search.ts';
import { CONTEXT_TOOLS } from './context/catalog.ts';
import { breakpoint } from './debug/breakpoint.ts';
import { debug } from './debug/debug.ts';
import { inspect } from './debug/inspect.ts';
import { processes } from './debug/processes.ts';
import { profile } from './debug/profile.ts';
import { edit } from './edit/edit.ts';
import { changes } from './history/changes.ts';
import { confirmRemoval } from './history/confirm-removal.ts';
import { history } from './history/history.ts';
import { recover } from './history/recover.ts';
import { redo } from './history/redo.ts';
import { adopt, resolve, sync } from './history/sync.ts';
import { undo } from './history/undo.ts';
import { versions } from './history/versions.ts';
import { imageCheckpoint, imageFork, imageRestore } from './image/copying.ts';
import { imageAdd, imagePrune, imageRemove, imageReset, imageTemplates, imageUse } from './image/declaring.ts';
import { doctor } from './image/doctor.ts';
import { imageList, imageLogs } from './image/listing.ts';
import { imageRestart, imageSave, imageStart, imageStop } from './image/running.ts';
import { selfTest } from './image/self-test/tool.ts';
import { defineToolCall, defineToolSearch } from './meta/discovery.ts';
import { job } from './meta/job.ts';
import type { ImageTools } from './offered.ts';
import { runTool } from './pipeline.ts';
import { organize } from './refactor/organize.ts';
import { refactor } from './refactor/refactor.ts';
import { rewrite } from './refactor/rewrite.ts';
import { commit, discard, repositoryRegister } from './repository/committing.ts';
import { load } from './repository/load.ts';
import { repository } from './repository/repository.ts';
import { verify } from './repository/verify.ts';
import { coverage } from './run/coverage.ts';
import { evaluate } from './run/evaluate.ts';
import { test } from './run/test.ts';
import type { Answer, Tool } from './tool.ts';

export const TOOLS: Tool[] = [
  read,
  search,
  edit,
  evaluate,
  test,
  coverage,
  check,
  rules,
  fix,
  refactor,
  rewrite,
  organize,
  hierarchy,
  understands,
  users,
  dependencies,
  examples,
  findSelector,
  history,
  undo,
  redo,
  changes,
  versions,
  recover,
  sync,
  resolve,
  adopt,
  confirmRemoval,
  repository,
  commit,
  discard,
  repositoryRegister,
  load,
  verify,
  debug,
  breakpoint,
  inspect,
  processes,
  profile,
  imageList,
  imageStart,
  imageStop,
  imageRestart,
  imageSave,
  imageLogs,
  imageTemplates,
  imageAdd,
  imageUse,
  imageCheckpoint,
  imageRestore,
  imageFork,
  imageReset,
  imageRemove,
  imagePrune,
  ...CONTEXT_TOOLS,
  job,
  doctor,
  selfTest,
  defineToolSearch(toolsOnOffer, imageTools),
  defineToolCall((call, name, args, timeout) =>
    runTool(call.workspace, (inner) => findTool(inner, name, timeout), args, call),
  ),
];

export function toolsOnOffer(readOnly = false): Tool[] {
  return TOOLS.filter((tool) => isOnOffer(tool, readOnly));
}

/** Calls a tool by its name. It never throws: whatever goes wrong is the answer. */
export function callTool(
  workspace: Workspace,
  name: string,
  args: Record<string, unknown>,
  watch?: Watch,
): Promise<Answer> {
  return runTool(workspace, (call) => findTool(call, name), args, watch);
}

/** A built-in tool, or else one that an image defines. `timeout` is for the latter, in seconds. */
export async function findTool(call: Call, name: string, timeout?: number): Promise<Tool> {
  const { readOnly } = call.workspace.options;
  const tool =
    TOOLS.find((each) => each.name === name) ??
    (await (await import('./offered.ts')).findImageTool(call, name, builtInNames(), timeout));
  if (tool && isOnOffer(tool, readOnly)) return tool;
  if (tool) throw new Refusal(`${name} can change things, and this server is read-only.`);
  const { tools, notes } = await imageTools(call);
  for (const note of notes) call.notify(note);
  const names = [...toolsOnOffer(readOnly), ...tools].map((each) => each.name);
  throw new UsageError(`There is no tool ${name}.${didYouMean(name, names)} tool_search finds tools by what they do.`);
}

async function imageTools(call: Call): Promise<ImageTools> {
  const { listImageTools } = await import('./offered.ts');
  const { tools, notes } = await listImageTools(call, builtInNames());
  return { tools: tools.filter((tool) => isOnOffer(tool, call.workspace.options.readOnly)), notes };
}

function isOnOffer({ effect }: Tool, readOnly?: boolean): boolean {
  return !readOnly || effect === 'reads' || effect === 'forwards';
}

function builtInNames(): string[] {
  return TOOLS.map(({ name }) => name);
}
