import { rankIndex, without } from "../engine/cards.ts";
import type { Card, Outcome, View } from "../engine/index.ts";
import { ALL_RANKS, hasRank, playableRanks, type RankMask, ranksWith } from "../engine/pile.ts";
import { seatAt } from "../engine/state.ts";
import { type Letters, letterOf, lettersOf, ranksIn } from "./letters.ts";
import { has } from "./sim/bits.ts";

/**
 * What the table has made of one seat: the cards seen to enter its hand; for each other card there, oldest first, the
 * ranks it is thought not to be; and how steadily the seat keeps to the habit of playing its lowest card.
 */
export type Reading = readonly [seen: Letters, lacks: readonly RankMask[], habit: number];

/** Habit is a score: where it starts and stops, what a play adds, and from where a play says what a hand lacks. */
const HABIT = { first: 6, most: 8, kept: 1, broken: -4, trusted: 4 };

/** How likely the seat is to go on playing its lowest card. */
export const habitChance = ([, , habit]: Reading): number => Math.max(0, Math.min(1, (habit - 2) / 5));

const unread = (count: number): RankMask[] => new Array<RankMask>(count).fill(0);

export const firstReading = (handCount: number): Reading => ["", unread(handCount), HABIT.first];

export function readingAfter(reading: Reading, before: View, outcome: Outcome): Reading {
  const [seen, lacks, habit] = reading;
  switch (outcome.type) {
    case "arrange":
      return afterArranging(reading, before, outcome.seat, outcome.faceUp);
    case "play": {
      const [stillSeen, stillLacks, newHabit] = afterPlaying(reading, before, outcome.seat, outcome.cards);
      return [stillSeen, [...stillLacks, ...unread(outcome.drawn)], newHabit];
    }
    case "pickup": {
      const playable = playableRanks(before.rules, before.pile);
      const taken = seen + lettersOf(before.pile) + (outcome.faceUp ? letterOf(outcome.faceUp) : "");
      if (ranksIn(seen) & playable) return [taken, lacks, broken(habit)];
      return [taken, lacks.map((ranks) => ranks | playable), habit];
    }
    case "flip":
      return outcome.pickedUp > 0 ? [lettersOf([...before.pile, outcome.card]), [], habit] : reading;
    case "resign":
      return ["", [], habit];
  }
}

const broken = (habit: number): number => Math.max(0, habit + HABIT.broken);

/** The ranks that the habit would play before `rank`: lower ones, and every tame one before a wild one. */
function ranksBefore(rank: number, wild: RankMask): RankMask {
  const lower = (1 << rank) - 1;
  return has(wild, rank) ? ALL_RANKS & (~wild | lower) : ~wild & lower;
}

/** The habit lays the best cards face up, so nothing better stayed in the hand. */
function afterArranging([, , habit]: Reading, before: View, seat: number, faceUp: readonly Card[]): Reading {
  const seen = lettersOf(without(seatAt(before, seat).faceUp, faceUp));
  const wild = ranksWith(before.rules, "wild");
  const better = faceUp.map(rankIndex).reduce((ranks, rank) => ranks | ~(ranksBefore(rank, wild) | (1 << rank)), 0);
  const lacks = unread(before.rules.handSize - seen.length);
  return [seen, ranksIn(seen) & better ? lacks : lacks.fill(better & ALL_RANKS), habit];
}

function afterPlaying([held, beliefs, habit]: Reading, before: View, seat: number, cards: readonly Card[]): Reading {
  const { handCount, faceUp } = seatAt(before, seat);
  const lacks = [...beliefs];
  let shown = handCount > 0 ? held : lettersOf(faceUp);
  let isSurprise = false;
  for (const card of cards) {
    const rest = shown.replace(letterOf(card), "");
    if (rest === shown) {
      // Older cards lack more, so taking the oldest that fits claims the least about those left.
      const fitting = lacks.findIndex((ranks) => !hasRank(ranks, card));
      isSurprise ||= fitting < 0;
      lacks.splice(Math.max(0, fitting), 1);
    }
    shown = rest;
  }

  const rank = rankIndex(cards[0] ?? "JK");
  const wild = ranksWith(before.rules, "wild");
  const isWild = has(wild, rank) === 1;
  const playable = playableRanks(before.rules, before.pile);
  const passedOver = playable & (ranksBefore(rank, wild) | (isWild ? 0 : 1 << rank));
  const options = ranksIn(shown) & playable;
  const seen = handCount > 0 ? shown : "";
  const breaksHabit = isSurprise || (options & passedOver) !== 0 || (isWild && cards.length > 1);
  if (breaksHabit) return [seen, lacks.fill(0), broken(habit)];
  const kept = Math.min(HABIT.most, habit + (options === 0 ? 0 : HABIT.kept));
  return [seen, kept < HABIT.trusted ? lacks : lacks.map((ranks) => ranks | passedOver), kept];
}
