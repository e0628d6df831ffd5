import { expect, test } from 'vitest';
import { resolveTemplate } from '../../src/launcher/templates.ts';
import { group, LIST_PATH, release, sourceList } from '../support/file-server.ts';
import { useEmptyHome } from './empty-home.ts';

const box = useEmptyHome();

test.each([
  ['stable', '140'],
  ['13', '130'],
  ['13.1', '130'],
])('%s is in the folder %s, with the list of late 2026 and without it', async (name, folder) => {
  const url = `https://files.pharo.org/image/${folder}/latest-64.zip`;
  expect(await resolveTemplate(name)).toMatchObject({ url, notes: [expect.stringContaining('could not be had')] });

  const releases = group(
    'Official distributions',
    release('Pharo 15.0 - 64bit (development version, latest)', '150'),
    release('Pharo 14.0 - 64bit (stable)', '140'),
    release('Pharo 13.1 - 64bit (old stable)', '130'),
  );
  box.server.serve(LIST_PATH, sourceList(releases));

  expect(await resolveTemplate(name)).toMatchObject({ url, notes: [] });
});
