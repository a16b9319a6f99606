import { Cards } from "./cards.ts";

export class Player {
  readonly hand = new Cards();
  /** The part of the hand that the others know. */
  readonly seen = new Cards();
  readonly faceUp = new Cards();
  /** The face-down cards' ranks, four bits each, with the next to be flipped lowest. */
  faceDown = 0;
  faceDownCount = 0;
  /** In a guessed deal: plays the lowest card instead of following the policy. */
  playsByHabit = false;
  next: Player = this;
  previous: Player = this;

  /** Where the next play comes from. Empty once only face-down cards are left. */
  get active(): Cards {
    return this.hand.size > 0 ? this.hand : this.faceUp;
  }

  get cardCount(): number {
    return this.hand.size + this.faceUp.size + this.faceDownCount;
  }

  copy(other: Player): void {
    this.hand.copy(other.hand);
    this.faceUp.copy(other.faceUp);
    this.playsByHabit = other.playsByHabit;
    this.faceDown = other.faceDown;
    this.faceDownCount = other.faceDownCount;
    this.seen.copy(other.seen);
  }
}
