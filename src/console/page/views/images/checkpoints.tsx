import type { VNode } from 'preact';
import { Button } from '../../parts/button.tsx';
import { Form } from '../../parts/form.tsx';
import { act } from '../../state/server.ts';

export function Checkpoints({ image, names }: { image: string; names: string[] }): VNode {
  const take = async ({ name }: Record<string, string>, form: HTMLFormElement): Promise<void> => {
    if (await act('image_checkpoint', { image, name })) form.reset();
  };
  return (
    <>
      {names.map((name) => (
        <div key={name} class="row">
          <span class="gist clip">{name}</span>
          <Button
            label={`Restore ${name}`}
            asks={`Take image ${image} back to ${name}? Its present objects are lost. No file changes.`}
            run={() => act('image_restore', { image, name })}
          >
            Restore
          </Button>
        </div>
      ))}
      <Form class="row" submit={take}>
        <input name="name" aria-label="Name of the checkpoint" placeholder="Name (optional)" />
        <button type="submit">Take a checkpoint</button>
      </Form>
    </>
  );
}
