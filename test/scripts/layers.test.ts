import { expect, test } from 'vitest';
import { faultsOf, importsIn, layersIn } from '../../scripts/layers.ts';

const layers = layersIn('| Folder | Job |\n| `src/low`  | a |\n| `src/high` | b |\n');
const explained = (imported, importer) =>
  importsIn(
    `${imported}\n   Imported via './x.ts' from file '${importer}'\n   Matched by include pattern 'src'\nlib.d.ts\n`,
  );

test('an import may stay in its layer, or go to an earlier one', () => {
  const imports = [...explained('src/low/a.ts', 'src/high/b.ts'), ...explained('src/low/a.ts', 'src/low/deep/c.ts')];
  expect(imports).toHaveLength(2);
  expect(faultsOf(layers, ['high', 'low'], imports)).toEqual([]);
});

test('an import of a later layer is a fault', () => {
  expect(faultsOf(layers, ['high', 'low'], explained('src/high/b.ts', 'src/low/a.ts'))).toEqual([
    'src/low/a.ts imports src/high/b.ts, whose row comes later.',
  ]);
});

test('the table has every folder, and no other', () => {
  expect(faultsOf(layers, ['low', 'new'], [])).toEqual([
    'src/new has no row.',
    'src/high has a row, and does not exist.',
  ]);
});
