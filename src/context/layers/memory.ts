import { readProfile } from '../../project/profile.ts';
import { homeOf, type Project } from '../../project/project.ts';
import { messageOf } from '../../support/errors.ts';
import type { Layer } from '../layer.ts';
import { memoryStore } from '../memory/store.ts';
import { quote } from '../text.ts';

const MOST_MEMORIES = 10;
const LONGEST_MEMORY = 500;
const MOST_PROBLEMS = 3;
/** A memory that scores far below the best shares only a common word with the question. */
const WEAKEST_SHARE = 0.2;

export const memory: Layer = {
  name: 'memory',
  title: 'Memory',
  async lines({ project, question }) {
    const { memories, problems } = await memoryStore(project).recall(question, { limit: MOST_MEMORIES });
    const weakest = (memories[0]?.score ?? 0) * WEAKEST_SHARE;
    return [
      describeUser(project),
      ...problems.slice(0, MOST_PROBLEMS).map(({ file, message }) => `Not loaded: ${quote(file, 300)} ${message}`),
      problems.length > MOST_PROBLEMS && `Not loaded: ${problems.length - MOST_PROBLEMS} more, which memory_list names`,
      ...memories
        .filter(({ score }) => score >= weakest)
        .map(({ scope, kind, text }) => `The ${scope}'s ${kind}: ${quote(text, LONGEST_MEMORY)}`),
    ];
  },
};

function describeUser(project: Project): string | false {
  try {
    const { name, organisation, experience } = readProfile(homeOf(project));
    const facts = [
      name && `name ${quote(name)}`,
      organisation && `organisation ${quote(organisation)}`,
      experience && `Pharo experience ${quote(experience)}`,
    ].filter(Boolean);
    return facts.length > 0 && `The user: ${facts.join(', ')}`;
  } catch (error) {
    return `Not loaded: ${quote(messageOf(error), 400)}`;
  }
}
