// Smalltalk and Tonel, as text for a test to evaluate or save.

export function quoted(text: string) {
  return `'${text.replaceAll("'", "''")}'`;
}

export function method(owner: string, pattern: string, body: string, protocol = 'accessing') {
  return `\n{ #category : '${protocol}' }\n${owner} >> ${pattern} [\n\n\t${body}\n]\n`;
}

/** Code that compiles what `method` writes. */
export function compile(owner: string, pattern: string, body: string, protocol = 'accessing') {
  return `${owner} compile: ${quoted(`${pattern}\n\n\t${body}`)} withInternalLineEndings classified: ${quoted(protocol)}`;
}

/** A class's header. Each of `fields` is a Tonel key with its value. */
export function header(name: string, fields: Record<string, string | string[]> = {}, keyword = 'Class') {
  const { package: packageName = 'Shop-Core', ...others } = fields;
  const superclass = keyword === 'Class' ? { superclass: 'Object' } : {};
  const all = { name, ...superclass, ...others, category: packageName, package: packageName };
  const rows = Object.entries(all).map(([key, value]) => {
    const text = Array.isArray(value) ? `[\n${value.map((each) => `\t\t'${each}'`).join(',\n')}\n\t]` : `'${value}'`;
    return `\t#${key} : ${text}`;
  });
  return `${keyword} {\n${rows.join(',\n')}\n}\n`;
}

/** Defines a class outside the checkout, whose `answer` is the given number. */
export const defineOutside = (name: string, answer: number) =>
  `(Object << #${name} package: 'Outside') install compile: 'answer ^ ${answer}' classified: 'accessing'`;

export const HARD_LOOP = 'Processor activeProcess priority: Processor highestPriority. [ true ] whileTrue';
