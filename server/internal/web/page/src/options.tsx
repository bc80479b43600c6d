import { type Choices, clockOf } from "./choices";
import { showControl } from "./clock";
import { Choice, NumberField } from "./fields";
import { NotationChoice } from "./more";

const clocks = [
  { value: "0 0", label: "No clock" },
  { value: "3 2", label: "Blitz", hint: "3 min + 2 s" },
  { value: "10 5", label: "Rapid", hint: "10 min + 5 s" },
  { value: "", label: "Other clock" },
];

interface Props {
  choices: Choices;
  change(some: Partial<Choices>): void;
  withOpening: boolean;
}

/** Holds the terms that most games do without. Folded away, it still tells of any that are chosen. */
export function Options({ choices, change, withOpening }: Props) {
  const { initial, increment } = clockOf(choices);
  const chosen = [
    initial > 0 && showControl(1000 * initial, 1000 * increment),
    withOpening && choices.opening.trim() && "an opening",
    choices.strict && "strict",
  ].filter(Boolean);
  // A browser cannot point at a wrong field that is folded away.
  const unfold = (event: Event) => (event.target as Element).closest("details")?.setAttribute("open", "");
  return (
    <details onInvalidCapture={unfold}>
      <summary>Clock and more{chosen.length > 0 && <strong>: {chosen.join(", ")}</strong>}</summary>
      <div class="stack">
        <Choice legend="Clock" options={clocks} value={choices.clock} onChange={(clock) => change({ clock })} />
        {!choices.clock && (
          <div class="pair">
            <NumberField
              label="Minutes each"
              max={43200}
              value={choices.minutes}
              onChange={(minutes) => change({ minutes })}
            />
            <NumberField
              label="Seconds a move adds"
              min={0}
              max={86400}
              value={choices.increment}
              onChange={(increment) => change({ increment })}
            />
          </div>
        )}
        {withOpening && (
          <label class="field">
            Opening moves
            <input
              value={choices.opening}
              placeholder="such as b2 a1"
              autocapitalize="none"
              spellcheck={false}
              onInput={(event) => change({ opening: event.currentTarget.value })}
            />
          </label>
        )}
        <NotationChoice />
        <label class="check">
          <input type="checkbox" checked={choices.strict} onChange={() => change({ strict: !choices.strict })} />
          Strict: a program's illegal move loses
        </label>
      </div>
    </details>
  );
}
