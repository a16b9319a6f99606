const SLOTS = 1 << 16;

/** Visits and wins by key, in a table of fixed size. A key never visited finds a tally of nothing. */
export class Tallies {
  private readonly keys = new Int32Array(SLOTS);
  private readonly visitCounts = new Int32Array(SLOTS);
  private readonly winSums = new Float32Array(SLOTS);
  private used = 0;

  find(key: number): number {
    let tally = key & (SLOTS - 1);
    while (this.visits(tally) > 0 && this.keys[tally] !== key) tally = (tally + 1) & (SLOTS - 1);
    return tally;
  }

  /** Takes on no new key once the table is too full to search quickly. */
  visit(key: number): number {
    const tally = this.find(key);
    if (this.visits(tally) === 0) {
      if (this.used > SLOTS * 0.75) return tally;
      this.used++;
      this.keys[tally] = key;
    }
    this.visitCounts[tally] = this.visits(tally) + 1;
    return tally;
  }

  addWins(tally: number, wins: number): void {
    if (this.visits(tally) > 0) this.winSums[tally] = this.wins(tally) + wins;
  }

  visits(tally: number): number {
    return this.visitCounts[tally] ?? 0;
  }

  wins(tally: number): number {
    return this.winSums[tally] ?? 0;
  }
}
