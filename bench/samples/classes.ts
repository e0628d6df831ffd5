import type { Sandbox } from '../../test/support/sandbox.ts';

const METHODS_PER_CLASS = 20;
const CLASSES_PER_PACKAGE = 50;

/** Methods in Tonel, each of which sends the one before it. */
export function methodsOf(className: string, count: number, addend = 0): string {
  const method = (index: number): string =>
    `{ #category : 'steps' }\n${className} >> step${index} [\n\n\t^ (1 to: 4) inject: ${addend} into: [ :sum :each | ` +
    `sum + ${index > 0 ? `self step${index - 1}` : 'each'} ]\n]\n`;
  return Array.from({ length: count }, (_, index) => method(index)).join('\n');
}

/** Classes from `Part0` on, with that many methods in all. */
export function writeMethods(sandbox: Sandbox, count: number): void {
  for (let index = 0; index < count / METHODS_PER_CLASS; index++) {
    const [name, folder] = [`Part${index}`, `Parts-${Math.floor(index / CLASSES_PER_PACKAGE)}`];
    const header = `Class {\n\t#name : '${name}',\n\t#superclass : 'Object',\n\t#package : '${folder}'\n}\n`;
    if (index % CLASSES_PER_PACKAGE === 0)
      sandbox.write(`src/${folder}/package.st`, `Package { #name : '${folder}' }\n`);
    sandbox.write(`src/${folder}/${name}.class.st`, `${header}\n${methodsOf(name, METHODS_PER_CLASS)}`);
  }
}
