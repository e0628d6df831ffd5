import { existsSync, lstatSync, readdirSync } from 'node:fs';
import { basename, join } from 'node:path';
import { messageOf, Refusal } from '../../support/errors.ts';
import { isInside, realPath } from '../../support/paths.ts';
import { readPlainFile } from '../../support/plain-file.ts';
import type { Prompt } from '../prompt.ts';

const FOLDER = '.pharo-agent/prompts';
const LARGEST_FILE = 100_000;
/** What every host can turn into a slash command. */
const NAME = /^[A-Za-z\d][\w.-]{0,63}$/;

export interface PromptFolder {
  prompts: Prompt[];
  /** By the name that the prompt would have had. */
  faults: Map<string, string>;
}

/** The project's Markdown prompts. A broken file is named, and the rest still load. */
export async function readPromptFolder(root: string): Promise<PromptFolder> {
  const folder: PromptFolder = { prompts: [], faults: new Map() };
  let files: string[] = [];
  try {
    files = promptFiles(root);
  } catch (error) {
    folder.faults.set(FOLDER, `The prompts in ${FOLDER} are left out: ${messageOf(error)}`);
  }
  for (const file of files) {
    const { parsePromptFile } = await import('./prompt-file.ts');
    const [name, origin] = [file.slice(0, -'.md'.length), `${FOLDER}/${file}`];
    try {
      folder.prompts.push(parsePromptFile(name, origin, textOf(join(root, origin))));
    } catch (error) {
      folder.faults.set(name, `The prompt in ${origin} is left out: ${messageOf(error)}`);
    }
  }
  return folder;
}

/** It differs after any change to the folder. A timer asks for it, so it never throws. */
export function stampOfPromptFolder(root: string): string {
  const stampOf = (file: string): string =>
    `${file} ${lstatSync(join(root, FOLDER, file), { throwIfNoEntry: false })?.ctimeMs}`;
  try {
    return promptFiles(root).map(stampOf).join();
  } catch (error) {
    return messageOf(error);
  }
}

function promptFiles(root: string): string[] {
  const folder = join(root, FOLDER);
  // The slash makes a file of that name count as no folder.
  if (!existsSync(join(folder, '/'))) return [];
  if (!isInside(realPath(root), realPath(folder)))
    throw new Refusal('it is a link that leads out of the project. Make it a plain folder.');
  return readdirSync(folder)
    .filter((name) => /^[^.].*\.md$/i.test(name) && !/^readme\.md$/i.test(name))
    .sort();
}

function textOf(path: string): string {
  if (!NAME.test(basename(path)))
    throw new Refusal('its name has to be short, of letters, digits, - and _. Rename it.');
  try {
    return readPlainFile(path, lstatSync(path), LARGEST_FILE);
  } catch (error) {
    throw error instanceof Refusal ? new Refusal(`it ${error.message}`) : error;
  }
}
