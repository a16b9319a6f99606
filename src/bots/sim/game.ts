import { ALL_RANKS, type RankMask } from "../../engine/pile.ts";
import { has } from "./bits.ts";
import { Cards, NO_RANK } from "./cards.ts";
import { Player } from "./player.ts";
import type { Rulebook } from "./rulebook.ts";
import { countPlayed, FLIP, PICKUP, rankPlayed, type Step } from "./steps.ts";

/**
 * The engine's rules in a form that changes in place and allocates nothing, for search.
 * It seats only those still in, and is over as soon as one of them goes out.
 */
export class Game {
  // `declare` keeps a field from starting as undefined, which would make V8 check its type at every read.
  declare readonly book: Rulebook;
  /** In the order of play. */
  declare readonly players: readonly Player[];
  readonly pile = new Cards();
  readonly burned = new Cards();
  /** Drawn from the end. Play never writes to it, so copies share it. */
  declare stock: Int8Array;
  stockCount = 0;
  declare mover: Player;
  playable: RankMask = ALL_RANKS;
  topRank = NO_RANK;
  /** How many cards of `topRank` lie together on top. */
  run = 0;
  /** The highest card in the pile that is not a mirror. */
  actingRank = NO_RANK;
  reversed = false;
  extraGoes = 0;
  pendingSkips = 0;
  movesLeft = 0;
  isOver = false;

  constructor(book: Rulebook, playerCount: number) {
    this.book = book;
    this.stock = new Int8Array(book.deck.size);
    this.players = Array.from({ length: playerCount }, () => new Player());
    this.mover = this.player(0);
    this.players.forEach((player, index) => {
      player.next = this.player((index + 1) % playerCount);
      player.next.previous = player;
    });
  }

  player(index: number): Player {
    const player = this.players[index];
    if (!player) throw new RangeError(`There is no player ${index}`);
    return player;
  }

  after(player: Player): Player {
    return this.reversed ? player.previous : player.next;
  }

  /** How many cards of the rank are in no hand, not face up, not in the pile and not burned. */
  unseenCount(rank: number): number {
    let count = this.book.deck.count(rank) - this.pile.count(rank) - this.burned.count(rank);
    for (const { hand, faceUp } of this.players) count -= hand.count(rank) + faceUp.count(rank);
    return count;
  }

  copy(other: Game): void {
    for (let index = 0; index < this.players.length; index++) {
      this.player(index).copy(other.player(index));
      if (other.player(index) === other.mover) this.mover = this.player(index);
    }
    this.pile.copy(other.pile);
    this.burned.copy(other.burned);
    this.stock = other.stock;
    this.stockCount = other.stockCount;
    this.playable = other.playable;
    this.topRank = other.topRank;
    this.run = other.run;
    this.actingRank = other.actingRank;
    this.reversed = other.reversed;
    this.extraGoes = other.extraGoes;
    this.pendingSkips = other.pendingSkips;
    this.movesLeft = other.movesLeft;
    this.isOver = other.isOver;
  }

  /** The step must be legal. */
  take(step: Step): void {
    this.isOver = --this.movesLeft === 0;
    if (step > PICKUP) this.play(rankPlayed(step), countPlayed(step));
    else if (step === FLIP) this.flip();
    else this.pickup(step);
  }

  /** Puts cards on the pile without letting their powers act. */
  lay(rank: number, count: number): void {
    this.pile.add(rank, count);
    this.run = (rank === this.topRank ? this.run : 0) + count;
    this.topRank = rank;
    this.playable = this.book.playableAfter(rank, this.playable);
    if (!has(this.book.mirror, rank)) this.actingRank = rank;
  }

  clearPile(): void {
    this.pile.clear();
    this.playable = ALL_RANKS;
    this.topRank = NO_RANK;
    this.actingRank = NO_RANK;
  }

  private play(rank: number, count: number): void {
    const { mover } = this;
    const { hand } = mover;
    mover.active.remove(rank, count);
    mover.seen.remove(rank, Math.min(count, mover.seen.count(rank)));
    while (this.stockCount > 0 && hand.size < this.book.handSize) {
      hand.add(this.stock[--this.stockCount] ?? NO_RANK, 1);
    }
    this.land(rank, count);
  }

  private flip(): void {
    const { mover } = this;
    const rank = mover.faceDown & 15;
    mover.faceDown >>= 4;
    mover.faceDownCount--;
    if (has(this.playable, rank)) {
      this.land(rank, 1);
    } else {
      this.pile.add(rank, 1);
      this.pickup(PICKUP);
    }
  }

  private pickup(faceUpRank: number): void {
    const { mover, pile } = this;
    if (faceUpRank !== NO_RANK) {
      mover.faceUp.remove(faceUpRank, 1);
      pile.add(faceUpRank, 1);
    }
    mover.hand.addAll(pile);
    mover.seen.addAll(pile);
    this.clearPile();
    this.extraGoes = 0;
    this.pendingSkips = 0;
    this.mover = this.after(mover);
  }

  private land(rank: number, count: number): void {
    const { book } = this;
    this.lay(rank, count);
    if (this.run >= book.burnRun) {
      this.extraGoes++;
      this.burn();
    } else {
      const acting = this.actingRank;
      const times = book.powersStack ? count : 1;
      this.extraGoes += has(book.again, acting) * times;
      this.pendingSkips += has(book.skip, acting) * times;
      if (has(book.reverse, acting) & times) this.reversed = !this.reversed;
      if (has(book.burn, rank)) this.burn();
    }
    if (this.mover.cardCount === 0) this.isOver = true;
    else this.passTurn();
  }

  private burn(): void {
    this.burned.addAll(this.pile);
    this.clearPile();
  }

  private passTurn(): void {
    if (this.extraGoes > 0) {
      this.extraGoes--;
      return;
    }
    let next = this.after(this.mover);
    for (; this.pendingSkips > 0 && next !== this.mover; this.pendingSkips--) next = this.after(next);
    this.mover = next;
  }
}
