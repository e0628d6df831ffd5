import { existsSync, lstatSync, readdirSync } from 'node:fs';
import { basename, join } from 'node:path';
import { messageOf, Refusal } from '../../support/errors.ts';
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
  for (const file of promptFiles(root)) {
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

/** It differs after any change to the folder. */
export function stampOfPromptFolder(root: string): string {
  const stampOf = (file: string): string =>
    `${file} ${lstatSync(join(root, FOLDER, file), { throwIfNoEntry: false })?.ctimeMs}`;
  return promptFiles(root).map(stampOf).join();
}

function promptFiles(root: string): string[] {
  // The slash makes a file of that name count as no folder.
  const names = existsSync(join(root, FOLDER, '/')) ? readdirSync(join(root, FOLDER)) : [];
  return names.filter((name) => /^[^.].*\.md$/i.test(name) && !/^readme\.md$/i.test(name)).sort();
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
