// The part of the form for creating a tournament that applies only to a ladder.

import { ComputerLevel } from "../gen/tictactoe/v1/tictactoe_pb";
import { levels } from "../setup/options";
import { Checkbox, NumberField } from "../ui/fields";

export const ladderDefaults = {
  intervalSeconds: "60",
  concurrency: "1",
  computers: [ComputerLevel.EASY, ComputerLevel.MEDIUM],
};
type LadderForm = typeof ladderDefaults;

export const ladderSettingsOf = ({ intervalSeconds, concurrency, computers }: LadderForm) => ({
  pairingInterval: { seconds: BigInt(Number(intervalSeconds)) },
  concurrency: Number(concurrency),
  computers,
});

export function LadderSettings({ form, onChange }: { form: LadderForm; onChange(form: LadderForm): void }) {
  function setEntered(level: ComputerLevel, isEntered: boolean): void {
    const others = form.computers.filter((other) => other !== level);
    onChange({ ...form, computers: isEntered ? [...others, level].sort() : others });
  }
  return (
    <>
      <div class="pair">
        <NumberField
          label="Pairing interval (seconds)"
          max={86400}
          value={form.intervalSeconds}
          onChange={(intervalSeconds) => onChange({ ...form, intervalSeconds })}
        />
        <NumberField
          label="Games at once per entrant"
          max={200}
          value={form.concurrency}
          onChange={(concurrency) => onChange({ ...form, concurrency })}
        />
      </div>
      <small>
        Each entrant is paired at most once in each interval, and can save up ten pairings while away. If people will
        play, keep one game at once.
      </small>
      <fieldset>
        <legend>Computer levels, as opponents and milestones</legend>
        <div class="levels">
          {levels.map(({ value, label }) => (
            <Checkbox key={value} checked={form.computers.includes(value)} onChange={(on) => setEntered(value, on)}>
              {label}
            </Checkbox>
          ))}
        </div>
      </fieldset>
    </>
  );
}
