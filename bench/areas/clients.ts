import { pharo } from '../../test/support/pharo.ts';
import { defineArea } from '../area.ts';

const IMAGES = ['dev', 'second', 'third', 'fourth'];
const CALLS = 100;

export const clients = defineArea({
  needs: ['pharo'],
  rows: { routing: ['Four images at once, two clients each', 'every answer from the right image'] },
  async measure(fixtures) {
    const sandbox = await fixtures.sandbox({ image: 'declared' });
    for (const id of IMAGES.slice(1)) await sandbox.must('image', 'add', id, '--from', pharo?.image ?? '');
    await Promise.all(IMAGES.map((id) => sandbox.must('evaluate', `Smalltalk at: #Home put: '${id}'`, '--image', id)));
    const verdicts = await Promise.all(
      [...IMAGES, ...IMAGES].map(async (id, client) => {
        const agent = await sandbox.agent();
        const areRight: boolean[] = [];
        for (let call = 0; call < CALLS; call++) {
          const mark = ` ${client} ${call}`;
          areRight.push((await agent.value(`(Smalltalk at: #Home) , '${mark}'`, id)) === `'${id}${mark}'`);
        }
        return areRight;
      }),
    );
    const all = verdicts.flat();
    return { routing: { result: `${all.filter(Boolean).length} of ${all.length} right`, isMet: all.every(Boolean) } };
  },
});
