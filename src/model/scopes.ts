/** What a token may be used for, and what the reference says of each. */
export const SCOPE_MEANINGS = {
  read: "Read your profile, games, invitations, tournaments, messages, hints and notices. Every other scope includes it.",
  play: "Create, join, leave and move in games; enter tournaments; send messages; be away.",
  organize: "Create and run tournaments.",
  account: "Everything: the rest is tokens, links, export, blocks, push, renaming and deletion.",
} as const;

export type Scope = keyof typeof SCOPE_MEANINGS;
