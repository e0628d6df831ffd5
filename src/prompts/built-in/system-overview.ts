import { turn } from '../compose.ts';
import { definePrompt } from './define.ts';

const TASK = `Give me an overview of this Pharo project: what it is for, how its packages divide the work, which classes to read first, how it is tested, and what is being worked on now. Read more where the facts below leave a doubt. Change nothing.`;

export const systemOverview = definePrompt({
  name: 'system-overview',
  description: 'Explain the project: its packages, their dependencies, its images and the work in progress',
  arguments: [],
  async write(_, inquiry) {
    const targets = inquiry.codeBase.projectPackages.map((name) => `package ${name}`);
    const ofProject =
      targets.length === 0
        ? ['This folder holds no Tonel package.']
        : [
            await inquiry.fact('Dependencies', 'dependencies'),
            await inquiry.fact('Packages and classes', 'read', { targets }),
            await inquiry.fact('Uncommitted code', 'repository'),
            await inquiry.fact('Latest changes', 'history', { limit: 5 }),
          ];
    return {
      description: 'An overview of the project',
      turns: [turn('user', TASK, inquiry.caveat, await inquiry.fact('Images', 'image_list'), ofProject)],
    };
  },
});
