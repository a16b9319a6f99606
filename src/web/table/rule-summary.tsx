import type { JSX } from "preact";
import type { Game } from "shed-sdk";
import { PRESET_TITLES } from "../../engine/index.ts";

type Lines = Game["ruleSummary"]["lines"];

const RuleList = ({ heading, lines }: { heading?: string; lines: Lines }): JSX.Element => (
  <>
    {heading && <p class="rule-heading">{heading}</p>}
    <ul>
      {lines.map(({ text }) => (
        <li key={text}>{text}</li>
      ))}
    </ul>
  </>
);

export const RuleWarnings = ({ warnings }: { warnings: readonly { text: string }[] }): JSX.Element => (
  <>
    {warnings.map(({ text }) => (
      <p key={text} class="warning" role="status">
        {text}
      </p>
    ))}
  </>
);

/** A game's rules in a player's words, with what differs from the preset first. */
export function RuleSummary({ game }: { game: Pick<Game, "ruleSummary"> }): JSX.Element {
  const { preset, lines, warnings = [] } = game.ruleSummary;
  const changed = lines.filter(({ differs }) => differs);
  const title = PRESET_TITLES[preset];
  return (
    <div class="rule-summary">
      <RuleWarnings warnings={warnings} />
      {changed.length > 0 && <RuleList heading={`Different from ${title}`} lines={changed} />}
      <RuleList
        heading={changed.length > 0 ? `As in ${title}` : undefined}
        lines={lines.filter(({ differs }) => !differs)}
      />
    </div>
  );
}
