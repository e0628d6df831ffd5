import { spawn } from 'node:child_process';
import { installedPath } from '../installation.ts';
import type { Keeper } from '../keeper/keeper.ts';

/** It takes no request. It only listens to the image. */
export function consoleService(keeper: Keeper): Record<never, never> {
  keeper.signals.on('image:console', () => openConsole(keeper));
  return {};
}

/**
 * Runs `pharo-agent console`, which only opens a browser where the project has a console already. One that starts
 * here has no terminal to be stopped in, so it ends when its channel to this keeper closes.
 */
function openConsole({ parts: { launch }, log }: Keeper): void {
  const child = spawn(process.execPath, [installedPath('dist/pharo-agent.js'), 'console'], {
    cwd: launch.project.root,
    env: { ...process.env, ...launch.vmEnv },
    // Its standard output holds the token, which has no place in the log.
    stdio: ['ignore', 'ignore', 'pipe', 'ipc'],
    windowsHide: true,
  });
  const complain = (cause: unknown): void => log.note(`The console: ${String(cause).trim()}`);
  child.on('error', complain).stderr?.on('data', complain);
}
