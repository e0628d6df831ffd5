import type { MiddlewareHandler } from 'hono';
import { secureHeaders } from 'hono/secure-headers';
import { isToken } from '../../support/token.ts';
import { LOOPBACK } from './address.ts';

const SELF = ["'self'"];
const NONE = ["'none'"];

/** The page runs only its own script, reaches only its own server, and cannot turn a string into markup. */
export const strictHeaders = secureHeaders({
  contentSecurityPolicy: {
    defaultSrc: NONE,
    scriptSrc: SELF,
    styleSrc: SELF,
    connectSrc: SELF,
    imgSrc: [...SELF, 'data:'],
    baseUri: NONE,
    formAction: NONE,
    frameAncestors: NONE,
    requireTrustedTypesFor: ["'script'"],
  },
  strictTransportSecurity: false,
  xFrameOptions: 'DENY',
});

/**
 * A foreign Host is a site whose name has been pointed at this machine. The port is not checked, so that a tunnel can
 * change it; an Origin must then be that very host and port.
 */
export const ownOriginOnly: MiddlewareHandler = async (context, next) => {
  const { host = '', origin } = context.req.header();
  if (![LOOPBACK, 'localhost'].includes(host.replace(/:\d+$/, '')))
    return context.json({ error: `The console answers only as ${LOOPBACK} or localhost.` }, 403);
  if (origin !== undefined && origin !== `http://${host}`)
    return context.json({ error: 'The console answers only its own page.' }, 403);
  return next();
};

/** The token comes in a header. A cookie would also go to every other port of this machine. */
export function requireToken(token: string): MiddlewareHandler {
  return async (context, next) => {
    if (isToken(context.req.header('authorization'), `Bearer ${token}`)) return next();
    return context.json(
      { error: 'The token is missing or wrong. Open the address that pharo-agent console prints.' },
      401,
    );
  };
}
