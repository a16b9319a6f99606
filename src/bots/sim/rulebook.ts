import { rankIndex } from "../../engine/cards.ts";
import { CARDS, makeDeck, POWERS, type Power, type Rules } from "../../engine/index.ts";
import { ALL_RANKS, type RankMask, ranksThatFollow, ranksWith } from "../../engine/pile.ts";
import { has } from "./bits.ts";
import { Cards, RANK_SLOTS } from "./cards.ts";

/** The rules as bit masks and tables by rank. Fields are declared for speed, as in `Game`. */
export class Rulebook {
  declare readonly rules: Rules;
  readonly deck = new Cards();
  declare readonly wild: RankMask;
  declare readonly burn: RankMask;
  declare readonly again: RankMask;
  declare readonly skip: RankMask;
  declare readonly reverse: RankMask;
  declare readonly mirror: RankMask;
  /** Mirrors included. */
  declare readonly seeThrough: RankMask;
  declare readonly plain: RankMask;
  declare readonly handSize: number;
  declare readonly burnRun: number;
  declare readonly powersStack: boolean;
  /** What may follow each rank; nothing for a see-through one. */
  private readonly follows = new Int32Array(RANK_SLOTS);

  constructor(rules: Rules) {
    const having = (power: Power): RankMask => ranksWith(rules, power);
    this.rules = rules;
    this.deck.addCards(makeDeck(rules));
    this.wild = having("wild");
    this.burn = having("burn");
    this.again = having("again");
    this.skip = having("skip");
    this.reverse = having("reverse");
    this.mirror = having("mirror");
    this.seeThrough = having("seeThrough") | this.mirror;
    this.plain = POWERS.reduce((ranks, power) => ranks & ~having(power), this.deck.ranks);
    this.handSize = rules.handSize;
    this.burnRun = rules.burnRun ?? this.deck.size;
    this.powersStack = rules.powersStack;
    for (const card of CARDS.filter((_, index) => index % 4 === 0)) {
      const rank = rankIndex(card);
      if (has(this.burn, rank)) this.follows[rank] = ALL_RANKS;
      else if (!has(this.seeThrough, rank)) this.follows[rank] = ranksThatFollow(rules, card);
    }
  }

  /** The ranks that may follow `rank`, laid on a pile that `playable` could follow. */
  playableAfter(rank: number, playable: RankMask): RankMask {
    return (this.follows[rank] ?? 0) | (playable & (0 - has(this.seeThrough, rank)));
  }
}
