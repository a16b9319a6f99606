import { Cards, has, NO_RANK, over } from "./cards.ts";
import { CUT_IN, copiesToLay, DRAWN, FREE } from "./moves.ts";
import { Pile } from "./pile.ts";
import type { SimRules } from "./rules.ts";
import { SimSeat } from "./seat.ts";
import { countIn, FLIP, GAMBLE, PASS, PICKUP, rankIn, type Step } from "./steps.ts";

export const NOBODY = -1;

/** The engine's rules in a form that changes in place and allocates nothing, for search. */
export class Simulator {
  // `declare` keeps a field from starting as undefined, which would make V8 check its type at every read.
  declare readonly book: SimRules;
  declare readonly seats: readonly SimSeat[];
  /** The seat whose sight this is: the first of `seats`. */
  declare readonly viewer: SimSeat;
  declare readonly pile: Pile;
  readonly burned = new Cards();
  /** Drawn from the end. Play never writes to it, so copies share it. */
  declare stock: Int8Array;
  stockCount = 0;
  seatsIn = 0;
  declare mover: SimSeat;
  reversed = false;
  extraGoes = 0;
  pendingSkips = 0;
  movesLeft = 0;
  isOver = false;
  constraint = FREE;
  requiredRank = NO_RANK;
  /** In a drawn offer: how many cards the open play has, and how many more may join them. */
  openCount = 0;
  drawnCopies = 0;
  /** In a cut-in offer: the index of the seat whose go has ended. */
  lastMover = 0;
  /** The index of the seat that laid the pile's top card. */
  lastLayer = NOBODY;

  constructor(book: SimRules, seatCount: number) {
    this.book = book;
    this.pile = new Pile(book);
    this.stock = new Int8Array(book.deck.size);
    this.seats = Array.from({ length: seatCount }, () => new SimSeat());
    this.viewer = this.seat(0);
    this.mover = this.viewer;
    this.seats.forEach((seat, index) => {
      seat.index = index;
      seat.next = this.seat((index + 1) % seatCount);
      seat.next.previous = seat;
    });
  }

  seat(index: number): SimSeat {
    const seat = this.seats[index];
    if (!seat) throw new RangeError(`There is no seat ${index}`);
    return seat;
  }

  /** The next seat that is still in. */
  after(seat: SimSeat): SimSeat {
    let next = this.beside(seat);
    while (next.outOf !== 0) next = this.beside(next);
    return next;
  }

  /** How many cards of the rank are in no hand, not face up, not in the pile and not burned. */
  unseenCount(rank: number): number {
    let count = this.book.deck.count(rank) - this.pile.cards.count(rank) - this.burned.count(rank);
    for (const { hand, faceUp } of this.seats) count -= hand.count(rank) + faceUp.count(rank);
    return count;
  }

  copy(other: Simulator): void {
    let seat = this.viewer;
    let theirs = other.viewer;
    do {
      seat.copy(theirs);
      if (theirs === other.mover) this.mover = seat;
      seat = seat.next;
      theirs = theirs.next;
    } while (seat !== this.viewer);
    this.pile.copy(other.pile);
    this.burned.copy(other.burned);
    this.stock = other.stock;
    this.stockCount = other.stockCount;
    this.seatsIn = other.seatsIn;
    this.reversed = other.reversed;
    this.extraGoes = other.extraGoes;
    this.pendingSkips = other.pendingSkips;
    this.movesLeft = other.movesLeft;
    this.isOver = other.isOver;
    this.constraint = other.constraint;
    this.requiredRank = other.requiredRank;
    this.openCount = other.openCount;
    this.drawnCopies = other.drawnCopies;
    this.lastMover = other.lastMover;
    this.lastLayer = other.lastLayer;
  }

  /** The step must be legal. */
  take(step: Step): void {
    if (step !== PASS) this.isOver = --this.movesLeft === 0;
    if (step >= PICKUP) this.takeOther(step);
    else if (this.constraint === FREE && this.book.staysOpen === 0) {
      this.layAndRefill(rankIn(step), countIn(step));
      this.land(rankIn(step), countIn(step));
    } else this.playWithOffers(rankIn(step), countIn(step));
  }

  private takeOther(step: Step): void {
    const { constraint } = this;
    this.constraint = FREE;
    if (step < FLIP) this.pickUp(rankIn(step), countIn(step));
    else if (step === FLIP) this.flip();
    else if (step === GAMBLE) this.reveal(this.draw());
    else if (constraint === DRAWN) this.land(this.requiredRank, this.openCount);
    else this.endGo(this.seat(this.lastMover), this.mover);
  }

  private beside(seat: SimSeat): SimSeat {
    return this.reversed ? seat.previous : seat.next;
  }

  draw(): number {
    return this.stock[--this.stockCount] ?? NO_RANK;
  }

  private layAndRefill(rank: number, count: number): void {
    const { mover } = this;
    const { hand } = mover;
    const fromHand = Math.min(count, hand.size);
    if (fromHand > 0) mover.release(rank, fromHand);
    if (count > fromHand) mover.faceUp.remove(rank, count - fromHand);
    this.pile.lay(rank, count);
    while (this.stockCount > 0 && hand.size < this.book.handSize) hand.add(this.draw(), 1);
  }

  private playWithOffers(rank: number, count: number): void {
    const { book, constraint } = this;
    const { hand } = this.mover;
    const kept = Math.max(0, hand.count(rank) - count);
    const played = constraint === DRAWN ? this.openCount + count : count;
    this.constraint = FREE;
    this.layAndRefill(rank, count);
    if (constraint === CUT_IN) this.cutIn();
    else if (has(book.staysOpen, rank) && hand.count(rank) > kept && this.pile.run < book.burnRun) {
      this.constraint = DRAWN;
      this.requiredRank = rank;
      this.openCount = played;
      this.drawnCopies = hand.count(rank) - kept;
    } else this.land(rank, played);
  }

  private cutIn(): void {
    this.burn();
    this.extraGoes = 0;
    this.pendingSkips = 0;
    if (this.mover.hand.size === 0) this.runOut();
    if (this.mover.outOf !== 0) this.mover = this.after(this.mover);
  }

  private flip(): void {
    const { mover } = this;
    const rank = mover.faceDown & 15;
    mover.faceDown >>= 4;
    mover.faceDownCount--;
    this.reveal(rank);
  }

  private reveal(rank: number): void {
    const { book, pile } = this;
    const barred = this.mover.cardCount === 0 && pile.size > 0 ? book.neverLast : 0;
    if (has(pile.playable & ~barred, rank)) {
      pile.lay(rank, 1);
      this.land(rank, 1);
    } else {
      pile.cards.add(rank, 1);
      this.pickUp(NO_RANK, 0);
    }
  }

  private pickUp(faceUpRank: number, faceUpCount: number): void {
    const { mover, pile } = this;
    if (faceUpCount > 0) {
      mover.faceUp.remove(faceUpRank, faceUpCount);
      pile.cards.add(faceUpRank, faceUpCount);
    }
    mover.receive(pile.cards);
    pile.clear();
    this.extraGoes = 0;
    this.pendingSkips = 0;
    const { pickerLeads, lastLayerLeads } = this.book.rules;
    if (pickerLeads) return;
    const layer = lastLayerLeads && this.lastLayer !== NOBODY ? this.seat(this.lastLayer) : mover;
    this.mover = layer !== mover && layer.outOf === 0 ? layer : this.after(mover);
  }

  /** Lets the top `count` cards act, and ends the go. */
  private land(rank: number, count: number): void {
    const { book, mover } = this;
    if (has(book.acts, rank) | over(this.pile.run, book.burnRun - 1)) this.act(rank, count);
    this.lastLayer = mover.index;
    if (mover.hand.size === 0) this.runOut();
    if (book.cutIn) this.endGo(mover, mover);
    else this.passTurn(mover);
  }

  private act(rank: number, count: number): void {
    const { book } = this;
    if (this.pile.run >= book.burnRun) {
      if (book.rules.runGivesGo) this.extraGoes++;
      if (book.rules.runKeepsPowers) this.useTurnPowers(count);
      this.burn();
      return;
    }
    this.useTurnPowers(count);
    this.extraGoes += has(book.cover, rank);
    if (has(book.burn, rank)) this.burn();
    else if (has(book.handOver, rank)) this.handOver(rank, count);
  }

  private useTurnPowers(count: number): void {
    const { book } = this;
    const acting = this.pile.actingRank;
    const times = count > 1 && book.rules.powersStack ? count : 1;
    this.extraGoes += has(book.again, acting) * times;
    this.pendingSkips += has(book.skip, acting) * times;
    if (has(book.reverse, acting) & times) this.reversed = !this.reversed;
  }

  private burn(): void {
    this.burned.addAll(this.pile.cards);
    this.pile.clear();
  }

  private handOver(rank: number, count: number): void {
    this.pile.cards.remove(rank, count);
    this.burned.add(rank, count);
    this.after(this.mover).receive(this.pile.cards);
    this.pile.clear();
    this.pendingSkips++;
  }

  /** The mover has laid cards, and has none in hand. */
  private runOut(): void {
    const { mover } = this;
    if (mover.cardCount === 0) this.goOut();
    else if (this.book.rules.faceUpToHand) {
      mover.receive(mover.faceUp);
      mover.faceUp.clear();
    }
  }

  private goOut(): void {
    this.mover.outOf = this.seatsIn--;
    this.extraGoes = 0;
    if (this.seatsIn === 1 || this.book.rules.ending === "firstOut") this.isOver = true;
  }

  /** Passes the turn on from `mover`, unless a seat beyond `asked` can cut in first. */
  private endGo(mover: SimSeat, asked: SimSeat): void {
    const { book, pile, extraGoes, pendingSkips } = this;
    this.passTurn(mover);
    if (pile.size === 0) return;
    const rank = pile.topRank;
    const needed = book.burnRun - pile.run;
    for (let seat = this.beside(asked); seat !== mover; seat = this.beside(seat)) {
      if (seat === this.mover || copiesToLay(this, seat, rank, seat.active.count(rank)) < needed) continue;
      this.mover = seat;
      this.extraGoes = extraGoes;
      this.pendingSkips = pendingSkips;
      this.constraint = CUT_IN;
      this.requiredRank = rank;
      this.lastMover = mover.index;
      return;
    }
  }

  private passTurn(mover: SimSeat): void {
    if (this.extraGoes > 0) {
      this.extraGoes--;
      this.mover = mover;
      return;
    }
    let next = this.after(mover);
    for (; this.pendingSkips > 0 && (next !== mover || this.book.rules.skipsCountMover); this.pendingSkips--) {
      next = this.after(next);
    }
    this.mover = next;
  }
}
