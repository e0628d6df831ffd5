export interface Import {
  /** Both are paths from the project's root. */
  importer: string;
  imported: string;
}

/** The entries of `src` that a page's table lists, in its order. */
export function layersIn(page: string): string[] {
  return [...page.matchAll(/^\| `src\/([^`/]+)` /gm)].map(([, name]) => name as string);
}

/** What `tsc --explainFiles` prints: each file on a line, and indented below it the files that import it. */
export function importsIn(explanation: string): Import[] {
  return explanation.split(/\r?\n(?! )/).flatMap((paragraph) => {
    const [imported = ''] = paragraph.split(/\r?\n/);
    return [...paragraph.matchAll(/from file '([^']+)'/g)].map(([, importer = '']) => ({ importer, imported }));
  });
}

/** A layer may import itself and those before it. `entries` is what `src` holds. */
export function faultsOf(layers: string[], entries: string[], imports: Import[]): string[] {
  const rank = (path: string): number => layers.indexOf(path.split('/')[1] as string);
  const upward = imports
    .filter(({ importer, imported }) => importer.startsWith('src/') && imported.startsWith('src/'))
    .filter(({ importer, imported }) => rank(importer) >= 0 && rank(imported) > rank(importer));
  return [
    ...entries.filter((name) => !layers.includes(name)).map((name) => `src/${name} has no row.`),
    ...layers.filter((name) => !entries.includes(name)).map((name) => `src/${name} has a row, and does not exist.`),
    ...new Set(upward.map(({ importer, imported }) => `${importer} imports ${imported}, whose row comes later.`)),
  ];
}
