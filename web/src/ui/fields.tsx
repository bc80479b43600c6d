import type { ComponentChildren } from "preact";
import { useIdentity } from "../api/keyring";
import { guest } from "../api/players";

/** A text field that shows the current player's name until the user types another. */
export function NameField({ typed, onType }: { typed?: string; onType(name: string): void }) {
  const identity = useIdentity();
  const name = identity.state === "signedOut" ? guest : identity.player.name;
  return (
    <label class="field">
      Your name
      <input
        name="name"
        value={typed ?? (name === guest ? "" : name)}
        onInput={(event) => onType(event.currentTarget.value)}
        placeholder={guest}
        autocomplete="off"
        dir="auto"
      />
    </label>
  );
}

export interface Option<T> {
  value: T;
  label: string;
  hint?: string;
}

/** A row of radio buttons. */
export function Choice<T>(props: { legend: string; options: Option<T>[]; value: T; onChange(value: T): void }) {
  return (
    <fieldset class="choice">
      <legend>{props.legend}</legend>
      <div>
        {props.options.map(({ value, label, hint }) => (
          <label key={label}>
            <input
              type="radio"
              name={props.legend}
              checked={value === props.value}
              onChange={() => props.onChange(value)}
            />
            {label} {hint && <small>{hint}</small>}
          </label>
        ))}
      </div>
    </fieldset>
  );
}

export function NumberField(props: {
  label: string;
  value: string;
  /** A placeholder that explains what an empty field means. If it is omitted, the field is required. */
  unset?: string;
  min?: number;
  max: number;
  onChange(value: string): void;
}) {
  return (
    <label class="field">
      {props.label}
      <input
        type="number"
        min={props.min ?? 1}
        max={props.max}
        required={!props.unset}
        placeholder={props.unset}
        value={props.value}
        onInput={(event) => props.onChange(event.currentTarget.value)}
      />
    </label>
  );
}

export function Checkbox(props: { checked: boolean; onChange(checked: boolean): void; children: ComponentChildren }) {
  return (
    <label class="check">
      <input type="checkbox" checked={props.checked} onChange={() => props.onChange(!props.checked)} />
      {props.children}
    </label>
  );
}
