// Run as a child process by the tests that need two processes, or a limit on one.
import { createImageFolder } from '../../src/launcher/image-folder.ts';

const [declaration, folder] = process.argv.slice(2);
const outcome = createImageFolder(JSON.parse(declaration), folder).then(({ build }) => build);
console.log(await outcome.catch((error) => `${error.name}: ${error.message}`));
