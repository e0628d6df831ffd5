import type { Change } from '../code/change.ts';
import { formatProblem, type Problem } from '../code/problem.ts';
import { findStillUsed, type StillUsed } from '../editing/aftermath.ts';
import { count, groupBy, lines, section } from '../support/text.ts';
import { renderRemark } from '../tools/code/critiques.ts';
import { renderNewRemarks } from '../tools/edit/new-remarks.ts';
import type { CodeBase } from '../workspace/code-base.ts';
import { remarksOn } from './save-remarks.ts';
import type { SavedFile } from './saved-file.ts';

const ROWS = 15;
const QUOTED_CHARACTERS = 160;

/** The errors that keep files out of an image. They are told after every save, until they are mended. */
export function renderBroken(title: string, problems: Problem[], files: SavedFile[]): string {
  const errors = problems.filter(({ severity }) => severity === 'error');
  const rows = files.flatMap((file) => {
    const own = errors.filter((problem) => problem.file === file.name);
    return [...groupBy(own, formatProblem)].map(([text, [first]]) => {
      const quoted = first && first.line + first.column > 2 && file.textOfLine(first.line).slice(0, QUOTED_CHARACTERS);
      return lines(text, quoted && `  | ${quoted}`);
    });
  });
  return section(title, rows, ROWS);
}

/** What is wrong with the code since some changes were saved, and was not before. */
export async function renderNews(codeBase: CodeBase, changes: Change[], files: SavedFile[]): Promise<string> {
  const remarks = await remarksOn(codeBase, changes, files);
  const errors = remarks.filter(({ severity }) => severity === 'error');
  const others = remarks.filter((remark) => !errors.includes(remark));
  const stillUsed = await findStillUsed(codeBase, changes, codeBase.projectPackages);
  return lines(
    section('New errors', errors.map(renderRemark), ROWS),
    section(codeBase.live ? 'New critiques' : 'New warnings', renderNewRemarks(others), ROWS),
    stillUsed.filter(({ otherImplementors }) => !otherImplementors).map(renderStillUsed),
  );
}

function renderStillUsed({ removed, total, users }: StillUsed): string {
  const rows = users.map(({ method, file, lines: [first] }) => (file ? `${file}:${first?.line}: ${method}` : method));
  return section(`This edit removed ${removed}, which is still used in ${count(total, 'method')}`, rows);
}
