import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Template } from '../../../../launcher/templates.ts';
import { Fold } from '../../parts/fold.tsx';
import { Form } from '../../parts/form.tsx';
import { act } from '../../state/server.ts';
import { Templates } from './templates.tsx';

export function AddImage(): VNode {
  const [picked, setPicked] = useState<Template>();
  const add = async ({ scratch, ...fields }: Record<string, string>, form: HTMLFormElement): Promise<void> => {
    const category = fields.template && fields.template === picked?.name ? picked.category : undefined;
    if (!(await act('image_add', { ...fields, category, scratch: scratch ? true : undefined }))) return;
    form.reset();
    setPicked(undefined);
  };
  return (
    <article class="card" aria-label="Add an image">
      <h3>Add an image</h3>
      <Form class="fields" submit={add}>
        <label>
          Id <input name="image" required placeholder="dev" data-main-field />
        </label>
        <label>
          Template <input key={picked} name="template" defaultValue={picked?.name} placeholder="stable" />
        </label>
        <label>
          Or a file or URL <input name="from" placeholder=".image or .zip" />
        </label>
        <div class="row">
          <label class="row">
            <input type="checkbox" name="scratch" /> Scratch: it loads nothing, and writes no file
          </label>
          <span class="spacer" />
          <button type="submit" class="primary">
            Add
          </button>
        </div>
      </Form>
      <Fold summary="Templates">{() => <Templates onPick={setPicked} />}</Fold>
    </article>
  );
}
