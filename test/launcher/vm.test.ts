import { chmodSync, existsSync, readFileSync, readlinkSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test, vi } from 'vitest';
import { createImageFolder } from '../../src/launcher/image-folder.ts';
import { launcherFolders } from '../../src/launcher/installed-launcher.ts';
import {
  downloadedPharo,
  explainVmFailure,
  findVm,
  listDownloads,
  pruneDownloads,
  resolveVm,
} from '../../src/launcher/vm.ts';
import { executableIn, vmFolder, vmPlatform } from '../../src/launcher/vm-location.ts';
import { imageBytes, imagePath, imageZip, linkTo, vmPath, vmZip, zipOf } from '../support/file-server.ts';
import { filesUnder, put } from '../support/files.ts';
import { isWindows } from '../support/platform.ts';
import { useEmptyHome } from './empty-home.ts';

const box = useEmptyHome();
const pharoVersion = '130';
const contentOf = (path) => readFileSync(path, 'utf8');
const putProgram = (path, content = '') => {
  chmodSync(put(path, content), 0o755);
  return path;
};

describe('choosing a VM', () => {
  test.each([
    ['linux', 'x64', 'Linux-x86_64'],
    ['linux', 'arm64', 'Linux-aarch64'],
    ['darwin', 'arm64', 'Darwin-arm64'],
    ['win32', 'x64', 'Windows-x86_64'],
    ['linux', 'riscv64', undefined],
  ])('%s on %s is %s', (os, processor, name) => expect(vmPlatform(os, processor)).toBe(name));

  test("the declaration's comes before the environment's, which may be a folder", async () => {
    const vm = putProgram(box.path('mine'));
    const other = putProgram(executableIn(box.path('other')));
    vi.stubEnv('PHARO_AGENT_VM', box.path('other'));
    expect([await resolveVm({ vm }), await resolveVm({ pharoVersion })]).toEqual([vm, other]);
    expect(box.server.requests).toEqual([]);
  });

  test('an image of unknown version keeps the VM of Pharo 13 that it has run on', () => {
    const vm = putProgram(executableIn(vmFolder('130')));
    expect(findVm({})).toBe(vm);
  });

  test('the script from get.pharo.org, or its folder, means the VM beside it', () => {
    const script = putProgram(join(box.path('fetched'), 'pharo'));
    const vm = putProgram(executableIn(join(box.path('fetched'), 'pharo-vm')));
    expect([findVm({ vm: script }), findVm({ vm: box.path('fetched') })]).toEqual([vm, vm]);
  });

  test('a named one that cannot run is refused, not replaced', async () => {
    vi.stubEnv('PHARO_AGENT_VM', box.path('gone'));
    await expect(resolveVm({ pharoVersion })).rejects.toThrow(/PHARO_AGENT_VM is .*gone, which does not exist/);
    if (!isWindows) expect(() => findVm({ vm: put(box.path('plain'), '') })).toThrow(/not executable/);
  });

  test("Pharo Launcher's is copied", async () => {
    const original = putProgram(executableIn(join(launcherFolders().vms[0], '130-x64')), 'theirs');
    expect(findVm({ pharoVersion })).toBeUndefined();
    const vm = await resolveVm({ pharoVersion });
    expect([vm, contentOf(vm), contentOf(original)]).toEqual([executableIn(vmFolder('130')), 'theirs', 'theirs']);
    expect(box.server.requests).toEqual([]);
  });
});

describe('downloading a VM', () => {
  test('it happens once, however many ask', async () => {
    box.server.serve(vmPath(), await vmZip());
    const vms = await Promise.all([resolveVm({ pharoVersion }), resolveVm({ pharoVersion })]);
    expect(vms).toEqual(Array(2).fill(findVm({ pharoVersion })));
    expect(box.server.answers(vmPath())).toEqual([200]);
  });

  test('131 falls back to 130, and stable to latest', async () => {
    box.server.serve(vmPath('130', 'latest'), await vmZip('the latest'));
    const vm = await resolveVm({ pharoVersion: '131' });
    const asked = [vmPath('131'), vmPath('131', 'latest'), vmPath('130'), vmPath('130', 'latest')];
    expect(box.server.requests.map(({ path }) => path)).toEqual(asked);
    expect([contentOf(vm), findVm({ pharoVersion: '131' })]).toEqual(['the latest', vm]);
  });

  test.skipIf(isWindows)('execute bits and links are restored', async () => {
    const more = {
      'bin/tool': { content: '', mode: 0o100755 },
      'lib/a.so.1': 'a',
      'bin/a.so': linkTo('../lib/a.so.1'),
    };
    box.server.serve(vmPath(), await vmZip('', more));
    const vm = await resolveVm({ pharoVersion });
    const inVm = (name) => join(vmFolder('130'), name);
    const executable = [vm, inVm('bin/tool'), inVm('lib/a.so.1')].map((path) => (statSync(path).mode & 0o100) !== 0);
    expect([executable, readlinkSync(inVm('bin/a.so'))]).toEqual([[true, true, false], '../lib/a.so.1']);
  });

  test('one that lost its executable is fetched again', async () => {
    box.server.serve(vmPath(), await vmZip());
    rmSync(await resolveVm({ pharoVersion }));
    expect(contentOf(await resolveVm({ pharoVersion }))).toBe('a VM');
  });

  test('no VM, a zip of something else and no server each name the way out, and leave nothing', async () => {
    await expect(resolveVm({ pharoVersion })).rejects.toThrow(/has no VM .*-stable\.zip or .*PHARO_AGENT_VM/);
    box.server.serve(vmPath(), await zipOf({ 'README.md': '' }));
    await expect(resolveVm({ pharoVersion })).rejects.toThrow(/is not a Pharo VM/);
    await box.server.close();
    await expect(resolveVm({ pharoVersion })).rejects.toThrow(/refused.*PHARO_AGENT_MIRROR.*PHARO_AGENT_VM/);
    expect(filesUnder(box.root)).toEqual([]);
  });
});

describe('downloads', () => {
  test('are listed, found, and pruned except for the VMs in use', async () => {
    const zip = await imageZip();
    box.server.serve(imagePath(), zip);
    for (const version of ['120', '130']) box.server.serve(vmPath(version), await vmZip());
    await createImageFolder({ template: '13' }, box.path('dev'));
    expect(downloadedPharo()).toBeUndefined();
    const [old, vm] = [await resolveVm({ pharoVersion: '120' }), await resolveVm({ pharoVersion })];
    const all = listDownloads();
    expect(all).toMatchObject([{ kind: 'image', bytes: zip.length }, { pharoVersion: '120' }, { kind: 'vm' }]);
    expect(downloadedPharo()).toEqual({ vm, image: all[0].path, pharoVersion });

    const outcome = { removed: all.slice(0, 2), kept: [all[2]], bytes: all[0].bytes + all[1].bytes };
    expect(await pruneDownloads({ keepVms: [vm], dryRun: true })).toEqual(outcome);
    expect(listDownloads()).toEqual(all);
    expect(await pruneDownloads({ keepVms: [vm] })).toEqual(outcome);
    expect([listDownloads(), existsSync(old), filesUnder(box.path('dev')).length]).toEqual([[all[2]], false, 4]);
  });

  test('the test server can publish folders as a Pharo', async () => {
    put(box.path('image', 'A.image'), imageBytes());
    put(box.path('image', 'pharo.version'), '140');
    putProgram(executableIn(box.path('vm')), 'published');
    await box.server.servePharo({ imageFolder: box.path('image'), vmFolder: box.path('vm'), version: '140' });
    expect(contentOf(await resolveVm(await createImageFolder({}, box.path('dev'))))).toBe('published');
    expect(downloadedPharo()?.pharoVersion).toBe('140');
  });
});

describe('explainVmFailure', () => {
  test.each([
    ['pharo: error while loading shared libraries: libuuid.so.1: cannot open', 127, /library libuuid\.so\.1, which/],
    ['dyld[7]: Library not loaded: @rpath/libffi.dylib', 134, /library @rpath\/libffi\.dylib, which/],
    ["libc.so.6: version `GLIBC_2.34' not found", 1, /newer system library \(GLIBC_2\.34\)/],
    ['exec: lib/pharo: Exec format error', 126, /another processor/],
    ['Invalid image format: detected version 6521, expected version 68021', 1, /64-bit image/],
    ['[ERROR] Expecting 5000 Got 100', 1, /cut off/],
    ['Could not allocate more memory while growing. MaxOldSpaceSize reached.', 1, /memoryLimitMb/],
    ['', 'EACCES', /may not be executed/],
    ['', 0xc0000135, /DLL/],
  ])('%j with %s', (output, code, message) =>
    expect(explainVmFailure(output, { code, signal: null })).toMatch(message),
  );

  test('an unknown failure gets no guess', () => {
    expect(explainVmFailure('ZeroDivide', { code: 1, signal: null })).toBeUndefined();
    expect(explainVmFailure('', { code: null, signal: 'SIGKILL' })).toBeUndefined();
  });
});
