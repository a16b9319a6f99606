export const ids = (items) => items.map(({ id }) => id);

/** The reply to a request such as `join` or `rematch`, whatever its status. */
export const tryTo = (player, action, game, body) => player.post(`/v1/games/${game.id}/${action}`, body);

/** The same for a request that must succeed, as its body. */
export const act = (player, action, game, body) => player.ok("POST", `/v1/games/${game.id}/${action}`, body);

export const invitationsOf = (player) => player.all("/v1/me/invitations?limit=3");

export const seriesOf = (player, game, query = "") => player.ok("GET", `/v1/games/${game.id}/series${query}`);

/** Goes on with a dealt game, whose seats these players hold in order, until each of them has played a card. */
export async function playACardEach(players, dealt) {
  const yetToPlay = new Set(players);
  let game = dealt;
  while (yetToPlay.size > 0) {
    const player = players[game.waitingOn[0]];
    const seen = await player.read(game);
    if (seen.legalMoves[0].type === "play") yetToPlay.delete(player);
    game = await player.move(seen);
  }
  return game;
}
