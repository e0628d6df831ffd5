import { decodeXML } from 'entities/decode';
import type { MarkedToken, Token, Tokens } from 'marked';
import { type ComponentChild, h } from 'preact';
import { TargetLink } from '../parts/target-link.tsx';
import { Source } from '../smalltalk/source.tsx';

/** A fence that names no language is taken for Smalltalk too. */
const SMALLTALK = /^(?:smalltalk|st|pharo|tonel|)$/i;
const METHOD = /^\p{Lu}\w*(?: class)? ?>> ?#?\S+$/u;

/** Markdown's tokens as elements. No text is ever parsed as HTML, and no address is loaded. */
export function nodesOf(tokens: Token[] = []): ComponentChild[] {
  return tokens.map((token) => nodeOf(token as MarkedToken));
}

function nodeOf(token: MarkedToken): ComponentChild {
  switch (token.type) {
    case 'space':
    case 'def':
      return null;
    case 'paragraph':
      return <p>{nodesOf(token.tokens)}</p>;
    case 'heading':
      return h(`h${Math.min(6, token.depth + 2)}`, null, nodesOf(token.tokens));
    case 'blockquote':
    case 'strong':
    case 'em':
    case 'del':
      return h(token.type, null, nodesOf(token.tokens));
    case 'br':
    case 'hr':
      return h(token.type, null);
    case 'code':
      return SMALLTALK.test(token.lang ?? '') ? <Source text={token.text} /> : <pre class="source">{token.text}</pre>;
    case 'codespan':
      return <code>{METHOD.test(token.text) ? <TargetLink target={token.text} /> : token.text}</code>;
    case 'list': {
      const items = token.items.map((item) => h('li', null, nodesOf(item.tokens)));
      return token.ordered ? <ol start={Number(token.start)}>{items}</ol> : <ul>{items}</ul>;
    }
    case 'checkbox':
      return token.checked ? '☑ ' : '☐ ';
    case 'table':
      return tableOf(token);
    case 'link':
      return linkOf(token.href, nodesOf(token.tokens));
    case 'image':
      return linkOf(token.href, `[picture: ${token.text || token.href}]`);
    case 'text':
      return token.tokens ? nodesOf(token.tokens) : decodeXML(token.text);
    case 'escape':
      return token.text;
    case 'html':
      return token.block ? <p class="verbatim">{token.raw}</p> : token.raw;
    default:
      return token.raw;
  }
}

function linkOf(href: string, content: ComponentChild): ComponentChild {
  if (!/^https?:\/\//i.test(href)) return content;
  return (
    <a href={href} title={href} target="_blank" rel="noreferrer">
      {content}
    </a>
  );
}

function tableOf({ header, rows }: Tokens.Table): ComponentChild {
  const rowOf = (cells: Tokens.TableCell[]): ComponentChild =>
    h(
      'tr',
      null,
      cells.map(({ header: isHeader, align, tokens }) => h(isHeader ? 'th' : 'td', { class: align }, nodesOf(tokens))),
    );
  return (
    <table>
      <thead>{rowOf(header)}</thead>
      <tbody>{rows.map(rowOf)}</tbody>
    </table>
  );
}
