import type { Player } from "../model/game.ts";
import { Problem, unknownToken } from "../model/problem.ts";
import { randomHex, sha256 } from "../model/secrets.ts";
import { type Caller, callingPlayer } from "../platform/caller.ts";
import { announcePlayer } from "../platform/feature.ts";
import type { Services } from "../platform/services.ts";
import {
  deleteToken,
  exchangeLinkCode,
  insertLinkCode,
  insertToken,
  ownerOfCode,
  ownerOfToken,
  type StoredToken,
  swapToken,
  type TokenOwner,
} from "./tokens.sql.ts";

export const MAX_TOKENS = 20;
export const MAX_LINK_CODES = 5;
export const LINK_CODE_LIFE = 600_000;

export interface Credentials {
  player: Player;
  token: string;
}

export interface TokenView {
  id: string;
  label: string | null;
  createdAt: string;
}

export type ListedToken = TokenView & { current: boolean };

export type NewToken = TokenView & { token: string };

const tokenView = ({ id, label, createdAt }: StoredToken): TokenView => ({
  id,
  label,
  createdAt: new Date(createdAt).toISOString(),
});

// With 192 random bits there is nothing to guess, so a fast hash is enough to store it by.
export async function mintToken(label: string | undefined): Promise<{ token: string; stored: StoredToken }> {
  const token = `shed_${randomHex(24)}`;
  const stored = { id: crypto.randomUUID(), hash: await sha256(token), label: label ?? null, createdAt: Date.now() };
  return { token, stored };
}

export const noSuchPlayer = (): Problem => new Problem("not_found", "There is no such player");

/** For a change to the caller's own account: if that has just been deleted, so has their token. */
export const asCaller = <Result>(change: Promise<Result>): Promise<Result> =>
  change.catch((error: unknown) => {
    throw error instanceof Problem && error.code === "not_found" ? unknownToken() : error;
  });

export const noSuchToken = (): Problem =>
  new Problem("not_found", "You have no such token: GET /v1/me/tokens lists yours");

const invalidCode = (): Problem =>
  new Problem("invalid_code", "This link code is wrong, used or over ten minutes old: make a new one");

const callerWithTokens = async (services: Services, caller: Caller): Promise<TokenOwner> =>
  caller.identify(await ownerOfToken(services.db, caller.requireToken()));

function requireRoomForToken({ tokens }: TokenOwner): void {
  if (tokens.length < MAX_TOKENS) return;
  throw new Problem("too_many_tokens", `An account may have ${MAX_TOKENS} tokens: end one first`);
}

export async function ownTokens(services: Services, caller: Caller): Promise<ListedToken[]> {
  const { tokens } = await callerWithTokens(services, caller);
  return tokens.map((token) => ({ ...tokenView(token), current: token.hash === caller.tokenHash }));
}

/** For any player and past the cap, so that an operator can let in someone who is locked out. */
export async function issueToken({ db }: Services, playerId: string, label?: string): Promise<NewToken> {
  const { token, stored } = await mintToken(label);
  if (!(await insertToken(db, playerId, stored))) throw noSuchPlayer();
  return { ...tokenView(stored), token };
}

export async function addToken(services: Services, caller: Caller, label: string | undefined): Promise<NewToken> {
  const owner = await callerWithTokens(services, caller);
  requireRoomForToken(owner);
  return asCaller(issueToken(services, owner.id, label));
}

export async function replaceToken(services: Services, caller: Caller): Promise<Credentials> {
  const player = await callingPlayer(services, caller);
  const { token, stored } = await mintToken(undefined);
  if (!(await swapToken(services.db, caller.requireToken(), stored.hash))) throw unknownToken();
  await announcePlayer(services, player.id, "signedOut");
  return { player, token };
}

export async function endToken(services: Services, caller: Caller, id: string): Promise<void> {
  const player = await callingPlayer(services, caller);
  const outcome = await deleteToken(services.db, player.id, id);
  if (outcome === "unknown") throw noSuchToken();
  if (outcome === "last") {
    throw new Problem("last_token", "Nobody could sign in without this token: make another, or delete the account");
  }
  await announcePlayer(services, player.id, "signedOut");
}

export async function makeLinkCode(services: Services, caller: Caller): Promise<{ code: string; expiresAt: string }> {
  const owner = await callerWithTokens(services, caller);
  requireRoomForToken(owner);
  const code = randomHex(16);
  const expiresAt = Date.now() + LINK_CODE_LIFE;
  const stored = { hash: await sha256(code), playerId: owner.id, tokenHash: caller.requireToken(), expiresAt };
  await insertLinkCode(services.db, stored, MAX_LINK_CODES);
  return { code, expiresAt: new Date(expiresAt).toISOString() };
}

export async function redeemLinkCode({ db }: Services, code: string, label: string | undefined): Promise<Credentials> {
  const codeHash = await sha256(code);
  const owner = await ownerOfCode(db, codeHash, Date.now());
  if (!owner) throw invalidCode();
  requireRoomForToken(owner);
  const { token, stored } = await mintToken(label);
  if (!(await exchangeLinkCode(db, codeHash, stored))) throw invalidCode();
  return { player: { id: owner.id, name: owner.name, program: owner.program }, token };
}
