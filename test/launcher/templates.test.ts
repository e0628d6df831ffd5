import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeEach, describe, expect, test } from 'vitest';
import { createImageFolder } from '../../src/launcher/image-folder.ts';
import { launcherFolders } from '../../src/launcher/installed-launcher.ts';
import { listTemplates, resolveTemplate } from '../../src/launcher/templates.ts';
import { group, imageBytes, imageZip, LIST_PATH, release, source, sourceList } from '../support/file-server.ts';
import { put } from '../support/files.ts';
import { useEmptyHome } from './empty-home.ts';

const box = useEmptyHome();
const FILES = 'https://files.pharo.org';
const at = (name, path) => source('URL', name, { url: `${FILES}/${path}` });
const names = (items) => items.map(({ name }) => name);
const ownList = (...sources) => put(join(launcherFolders().core, 'mysources.list'), sourceList(...sources));

beforeEach(() => {
  const list = sourceList(
    source('Cache', 'Downloaded'),
    group('Course', at('Course image', 'course.zip'), release('Pharo 11.0 - 64bit', '110')),
    group(
      'Official distributions',
      at('Moose Suite 13 (stable)', 'moose13.zip'),
      at('Moose Suite 14 (development)', 'moose14.zip'),
      release('Pharo 15.0 - 64bit (development version, latest)', '150'),
      release('Pharo 14.0 - 64bit (next stable)', '140'),
      release('Pharo 12.0 - 64bit (old stable)', '120'),
      at('Pharo 13.0 - 32bit (stable)', 'image/130/latest-32.zip'),
      release('Pharo 13.0 - 64bit (stable)', '130'),
    ),
    group('Older', release('Pharo 11.0 - 64bit', '110'), at('Course image', 'old-course.zip')),
    source('HttpListing', 'Builds of 13', { url: `${FILES}/image/130/`, filterPattern: 'href="(Pharo13[^"]*.zip)"' }),
  );
  box.server.serve(LIST_PATH, list);
  box.server.serve('/image/130/', '<a href="Pharo13.build.7.zip">7</a> <a href="latest.zip">latest</a>');
});

describe('listing', () => {
  test('one request gives every category, with canonical URLs and listings left closed', async () => {
    const { categories, notes } = await listTemplates();
    expect(names(categories)).toEqual(['Course', 'Official distributions', 'Older', 'Builds of 13']);
    expect(categories[0].templates[0]).toEqual({
      name: 'Course image',
      category: 'Course',
      url: `${FILES}/course.zip`,
    });
    expect(categories[3]).toEqual({ name: 'Builds of 13', templates: [], expanded: false });
    expect([notes, box.server.requests.length]).toEqual([[], 1]);
  });

  test('the list and an expanded listing are kept for offline use, with their age', async () => {
    const templates = [
      { name: 'Pharo13.build.7', category: 'Builds of 13', url: `${FILES}/image/130/Pharo13.build.7.zip` },
    ];
    expect((await listTemplates({ category: 'builds' })).categories).toMatchObject([{ templates }]);
    await box.server.close();
    for (const path of box.stored().map((name) => box.path('home', name))) {
      const fetchedAt = new Date(Date.now() - 73 * 3600_000).toISOString();
      writeFileSync(path, JSON.stringify({ ...JSON.parse(readFileSync(path, 'utf8')), fetchedAt }));
    }
    const list = await listTemplates({ category: 'builds' });
    expect(list).toMatchObject({ offline: { age: '3 days' }, categories: [{ templates, offline: { age: '3 days' } }] });
    expect(list.notes[0]).toMatch(/copy that is 3 days old.*connection was refused/);
  });

  test('a sign-in page never replaces the kept list', async () => {
    await listTemplates();
    box.server.serve(LIST_PATH, '<html>Sign in</html>');
    await listTemplates();
    const { categories, notes } = await listTemplates();
    expect(categories).toHaveLength(4);
    expect(notes[0]).toMatch(/not a template list: it is a web page/);
  });

  test('with no server and no copy, the refusal says what else to try', async () => {
    await box.server.close();
    await expect(listTemplates()).rejects.toThrow(
      /sources\.list: the connection was refused.*PHARO_AGENT_MIRROR.*--from/,
    );
  });

  test('a wrong category gets the nearest, and an ambiguous one the choices', async () => {
    await expect(listTemplates({ category: 'Cours3' })).rejects.toThrow(/Did you mean Course\?/);
    await expect(listTemplates({ category: 'of' })).rejects.toThrow(/Official distributions\n {2}Builds of 13/);
  });
});

describe("the user's own list", () => {
  test('a release page is named by its format', async () => {
    box.server.serve('/me/tool/releases', '<a href="/me/tool/releases/download/v1.2/Tool.zip">');
    ownList(
      source('HttpListing', 'Tool', { url: `${box.server.url}/me/tool/releases`, templateNameFormat: '{6} ({5})' }),
    );
    expect(await resolveTemplate('Tool (v1.2)')).toMatchObject({
      url: `${box.server.url}/me/tool/releases/download/v1.2/Tool.zip`,
    });
  });

  test('a Jenkins server is read and downloaded from with a login that is never shown or stored', async () => {
    const job = `${box.server.url}/ci/job/shop/`;
    const artifacts = [{ relativePath: 'out/Shop.zip' }, { relativePath: 'log.txt' }];
    const build = { number: 4, url: `${job}4/`, artifacts };
    const matrix = { number: 9, url: `${job}9/`, runs: [{ url: `${job}PHARO=13/9/`, artifacts }] };
    const jobs = [
      { name: 'shop', url: job, lastSuccessfulBuild: build, builds: [build] },
      { name: 'team', url: job, jobs: [{ name: 'main', url: job, lastSuccessfulBuild: null, builds: [matrix] }] },
    ];
    box.server.serve('/ci/api/json', JSON.stringify({ jobs }));
    box.server.serve('/ci/job/shop/lastSuccessfulBuild/artifact/out/Shop.zip', await imageZip());
    ownList(source('JenkinsServer', 'CI', { url: `${box.server.url}/ci`, username: 'ann', password: 'hunter2' }));

    const list = await listTemplates({ category: 'CI' });
    expect(names(list.categories[0].templates)).toEqual([
      'shop (last successful) out/Shop',
      'shop #4 out/Shop',
      'team/main #9 PHARO=13 out/Shop',
    ]);
    const origin = await createImageFolder({ template: 'last successful', category: 'CI' }, box.path('dev'));
    for (const { path, headers } of box.server.requests) {
      expect(headers.authorization).toBe(path.startsWith('/ci') ? `Basic ${btoa('ann:hunter2')}` : undefined);
    }
    const stored = box.stored().map((name) => readFileSync(box.path('home', name), 'utf8'));
    expect(JSON.stringify([list, origin, stored])).not.toContain('hunter2');
  });

  test('a broken one is named with its line, and the rest still works', async () => {
    ownList('PhLTemplateSource { #type : }');
    const { categories, notes } = await listTemplates();
    expect(categories).toHaveLength(4);
    expect(notes).toEqual([expect.stringMatching(/mysources\.list:2 is not a template list/)]);
  });

  test('one that holds itself, or an unknown type, is survived', async () => {
    ownList("PhLTemplateSource { #type : #URLGroup, #name : 'Loop', #templates : @1 }", source('Torrent', 'New'));
    const { categories, notes } = await listTemplates();
    expect(names(categories)).toContain('Loop');
    expect(notes).toContain('"New" is left out: its type, #Torrent, is unknown.');
  });
});

describe('an installed Pharo Launcher', () => {
  const putImage = (folder, name) => {
    put(join(folder, name, `${name}.changes`), '');
    return put(join(folder, name, `${name}.image`), imageBytes());
  };

  test('offers its images and cached templates, even with no server', async () => {
    const { images, templateCache } = launcherFolders();
    const image = putImage(images[0], 'Shop');
    put(join(images[0], 'Half', 'Half.image'), imageBytes());
    const zip = put(join(templateCache, 'Pharo 13.0 - 64bit (stable).zip'), await imageZip());
    expect((await listTemplates()).categories.slice(4)).toMatchObject([
      { name: 'Downloaded', templates: [{ path: zip }] },
      { name: 'Pharo Launcher images', templates: [{ name: 'Shop', path: image }] },
    ]);
    expect((await resolveTemplate('Pharo 13.0 - 64bit (stable)')).category).toBe('Official distributions');
    expect((await resolveTemplate('13', { category: 'Downloaded' })).path).toBe(zip);
    await box.server.close();
    expect((await createImageFolder({ template: 'shop' }, box.path('dev'))).source).toBe(`Shop, from ${image}`);
  });

  test('is followed to the folders that its window and its command line were told to use', async () => {
    const ston = (path) => JSON.stringify(path);
    const setting = (name, path) =>
      `StoredSetting { #settingNodeIdentifier : '#pharoLauncher#${name}', #realValue : ${ston(path)} }`;
    put(
      join(launcherFolders().templateCache, '..', '..', 'pharo-launcher', 'settings.ston'),
      `[ ${setting('locationString', box.path('gui'))}, ${setting('launcherCoreDirString', box.path('core'))} ]`,
    );
    put(
      box.path('core', 'launcherSettings.ston'),
      `PharoLauncherCLIConfiguration { #imagesDirectory : FILE [ ${ston(box.path('cli'))} ] }`,
    );
    putImage(box.path('gui'), 'One');
    putImage(box.path('cli'), 'Two');
    expect(names((await listTemplates({ category: 'launcher' })).categories[0].templates)).toEqual(['One', 'Two']);
  });
});

describe('naming a template', () => {
  test.each([
    ['stable', 'image/130/latest-64.zip'],
    ['dev', 'image/150/latest-64.zip'],
    ['13', 'image/130/latest-64.zip'],
    ['13.0', 'image/130/latest-64.zip'],
    ['Pharo 14', 'image/140/latest-64.zip'],
    ['pharo 12.0 - 64BIT (old stable)', 'image/120/latest-64.zip'],
    ['Pharo 11.0 - 64bit', 'image/110/latest-64.zip'],
    ['old stable', 'image/120/latest-64.zip'],
    ['Pharo 13.0 -', 'image/130/latest-64.zip'],
    ['moose 13', 'moose13.zip'],
  ])('%j is %s, with no listing read', async (name, path) => {
    expect((await resolveTemplate(name)).url).toBe(`${FILES}/${path}`);
    expect(box.server.requests).toHaveLength(1);
  });

  test('a listing is read when nothing else matches', async () => {
    expect((await resolveTemplate('build.7')).category).toBe('Builds of 13');
  });

  test('an ambiguous name lists the choices, and a category settles it', async () => {
    await expect(resolveTemplate('Course image')).rejects.toThrow(
      /Course image, in Course\n {2}Course image, in Older/,
    );
    expect((await resolveTemplate('Course image', { category: 'older' })).url).toBe(`${FILES}/old-course.zip`);
  });

  test('an unknown name or version gets the nearest ones', async () => {
    await expect(resolveTemplate('Mose Suite 13')).rejects.toThrow(/Did you mean Moose Suite 13/);
    await expect(resolveTemplate('stabel')).rejects.toThrow(/Did you mean stable/);
    await expect(resolveTemplate('99')).rejects.toThrow(/It has 15\.0, 14\.0, 13\.0, 12\.0, 11\.0\./);
  });

  test('a version number works without the list, and a name says why it cannot', async () => {
    await box.server.close();
    expect(await resolveTemplate('12')).toMatchObject({
      url: `${FILES}/image/120/latest-64.zip`,
      notes: [expect.stringMatching(/could not be had/)],
    });
    await expect(resolveTemplate('dev')).rejects.toThrow(/connection was refused.*A version number/);
    await expect(resolveTemplate('Moose')).rejects.toThrow(/Cannot look up the template "Moose"/);
  });
});
