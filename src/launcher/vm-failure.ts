export interface VmExit {
  /** The exit status, or the `errno` name where the VM could not be spawned. */
  code?: number | string | null;
  signal?: string | null;
}

const OTHER_VM = 'set PHARO_AGENT_VM to a VM that runs on this machine';

/** What loaders, shells and the VM itself print, most telling first. */
const SYMPTOMS: [RegExp, (detail: string) => string][] = [
  [
    /error while loading shared libraries: ([^:\s]+)|Error loading shared library ([^:\s]+)|Library not loaded: (\S+)/,
    (library) => `The VM needs the shared library ${library}, which is missing. Install it, or ${OTHER_VM}.`,
  ],
  [
    /version [`']([A-Z]+_[\d.]+)' not found/,
    (version) => `The VM needs a newer system library (${version}). Upgrade the system, or ${OTHER_VM}.`,
  ],
  [
    /Exec format error|cannot execute binary file|Bad CPU type|wrong ELF class|incompatible architecture|\bENOEXEC\b/,
    () =>
      `The VM was built for another processor or OS than ${process.platform} on ${process.arch}. Instead, ${OTHER_VM}.`,
  ],
  [
    /(\/usr\/bin\/ldd|\/bin\/fgrep): (?:not found|No such file)/,
    (tool) => `The VM's start script needs ${tool}, which is missing. Install it, or ${OTHER_VM}.`,
  ],
  [
    /Could not determine platform's libc path/,
    () => `The VM does not fit this system's C library or processor. Use a glibc system, or ${OTHER_VM}.`,
  ],
  [
    /Invalid image format|cannot read image file|image file format/i,
    () => "The VM cannot read this image's format. Use a 64-bit image, with a VM for its version of Pharo.",
  ],
  [
    /Expecting \d+ Got \d+|Error reading expected to read|premature end of image file/i,
    () => 'The image file is cut off or damaged. Restore a checkpoint, or reset the image from a whole copy.',
  ],
  [
    /Image file not found|Error opening image file|Image file cannot be read/i,
    () => "The VM could not open the image file. Check the folder's permissions, or reset the image.",
  ],
  [
    /The bridge did not start: (.*)/,
    (error) =>
      `The image runs, but pharo-agent's bridge does not work in it (${error}). ` +
      'The bridge needs Tonel, Monticello, STON and sockets, which every full image of Pharo 12 to 15 has.',
  ],
  [
    /MaxOldSpaceSize reached/,
    () => 'The image reached its memory cap. If the work really needs more, raise memoryLimitMb in the config.',
  ],
  [
    /Could not allocate|cannot find a good memory address|Out of memory/i,
    () => 'The VM could not get the memory that it asked for. Free some, or lift any limit such as ulimit -v.',
  ],
  [/No space left on device/, () => 'The disk is full. Free some space: `pharo-agent image prune` removes downloads.'],
  [
    /OSNullBackendWindow/,
    () => 'Pharo has no way to open a window: it did not find SDL2 beside the VM. Start the image without --window.',
  ],
  [
    /cannot open display|No available video device|could not find (?:any )?display driver/i,
    () => 'There is no display to open a window on. Start the image without --window.',
  ],
];

const BY_EXIT: Record<string, string> = {
  ENOENT: `The VM's executable, or the loader that it asks for, is missing. Instead, ${OTHER_VM}.`,
  EACCES: 'The VM may not be executed. Make it executable, and check that its disk is not mounted noexec.',
  126: 'The VM may not be executed. Make it executable, and check that its disk is not mounted noexec.',
  127: `The VM's start script could not find a program that it runs. Install the VM again, or ${OTHER_VM}.`,
  // Windows' STATUS_DLL_NOT_FOUND and STATUS_INVALID_IMAGE_FORMAT.
  3221225781: `A DLL that the VM needs is missing. Install the VM again, or ${OTHER_VM}.`,
  3221225595: `The VM or one of its DLLs was built for another processor. Instead, ${OTHER_VM}.`,
  SIGILL: `The VM used an instruction that this processor lacks. Instead, ${OTHER_VM}.`,
  SIGXFSZ: 'The VM met a limit on the size of files. Lift it with ulimit -f.',
};

/** The cause of a VM's failure and the next step, where its output or its exit shows one that we know. */
export function explainVmFailure(output: string, exit: VmExit): string | undefined {
  for (const [pattern, explain] of SYMPTOMS) {
    const match = pattern.exec(`${output}\n${exit.code}`);
    if (match) return explain(match.slice(1).find(Boolean) ?? '');
  }
  return BY_EXIT[exit.signal ?? exit.code ?? ''];
}
