export function authorization(): Record<string, string> {
  return { authorization: `Bearer ${localStorage.getItem('token')}` };
}

/** Takes a token or a ticket out of the address, so that it is in no link that gets copied. */
export async function takeToken(): Promise<void> {
  const [, kind, secret] = /^#(token|ticket)=([\w-]+)/.exec(location.hash) ?? [];
  if (!secret) return;
  history.replaceState(null, '', '/');
  const token = kind === 'token' ? secret : await redeem(secret);
  if (token) localStorage.setItem('token', token);
}

async function redeem(ticket: string): Promise<string | undefined> {
  const response = await fetch('/enter', { method: 'POST', headers: { ticket } });
  return (await response.json()).token;
}
