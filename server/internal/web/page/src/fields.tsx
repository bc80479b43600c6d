import { savedName } from "./players";

export function NameField() {
  return (
    <label class="field">
      Your name
      <input name="name" defaultValue={savedName()} placeholder="Guest" autocomplete="nickname" dir="auto" />
    </label>
  );
}

/** Takes a form's submission for the page, and returns its fields by name. */
export function fieldsOf(event: SubmitEvent): (name: string) => string {
  event.preventDefault();
  const data = new FormData(event.target as HTMLFormElement);
  return (name) => String(data.get(name) ?? "").trim();
}

export interface Option {
  value: string;
  label: string;
  hint?: string;
}

/** A row of radio buttons, of which the first starts chosen. */
export function Choice(props: { legend: string; name: string; options: Option[]; onChange?(value: string): void }) {
  return (
    <fieldset class="choice">
      <legend>{props.legend}</legend>
      <div>
        {props.options.map(({ value, label, hint }, i) => (
          <label key={value}>
            <input
              type="radio"
              name={props.name}
              value={value}
              defaultChecked={i === 0}
              onChange={() => props.onChange?.(value)}
            />
            {label} {hint && <small>{hint}</small>}
          </label>
        ))}
      </div>
    </fieldset>
  );
}
